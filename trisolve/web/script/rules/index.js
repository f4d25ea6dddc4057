// The rules of the page's puzzle.

import { data } from "../data.js";
import { assignmentRules } from "./assignment.js";
import { clearingRules } from "./clearing.js";
import { coverRules } from "./cover.js";

function rulesOfForm() {
  const { problem } = data;
  if (problem.form === "cover") return coverRules(problem);
  return problem.form === "clearing" ? clearingRules(problem) : assignmentRules(problem);
}

export const rules = rulesOfForm();

/** The puzzle, if it is a Clearing, whose moves come in an order and cannot be picked up again. */
export const clearing = data.problem.form === "clearing" ? data.problem : null;

/** The puzzle, if it is an Assignment, whose moves are values and not pieces. */
export const assignment = data.problem.form === "assignment" ? data.problem : null;
