// The data that Python writes into a page, and the types that the modules share.

/**
 * @typedef {[number, number]} Pair A row and a column, or x and y in cell edges.
 * @typedef {string} Cell Written "row,col". So is a point.
 * @typedef {[piece: number, pose: number, rows: number, cols: number]} Move
 * @typedef {Record<string, string[]>} Marks The pencilled values, by the keys that sites.js describes.
 */

/**
 * @typedef {object} Pose One way that a piece can lie.
 * @property {Pair[]} cells
 * @property {[number, number, string][]} [corners] The values that it puts on points.
 * @property {number} [art] Its index in `Data.art`, which is drawn under `mirror` and then `turns`.
 * @property {number} turns
 * @property {boolean} mirror
 * @property {number} [flipped] The pose that flipping it gives.
 * @property {string[]} [only] The shifts at which it may lie.
 * @property {string[]} [barred] The shifts at which it fits, and yet may not lie.
 */

/**
 * @typedef {object} Piece A piece, a card or a value.
 * @property {string} name
 * @property {string} label What is pencilled for it.
 * @property {string} caption
 * @property {number | null} most
 * @property {number} least
 * @property {Pose[]} poses
 * @property {number} start The pose that the tray shows.
 * @property {number} [colour]
 */

/**
 * @typedef {object} Cover
 * @property {"cover"} form
 * @property {Cell[]} board
 * @property {Cell[]} cells
 * @property {Cell[]} optional
 * @property {Record<Cell, number>} letters The piece that must cover a cell.
 * @property {{name: string, low: number, high: number, weights: Record<string, number>}[]} linear
 * @property {Record<string, Pair[]>} marks Each move's keys and values, where they are not on its corners.
 * @property {boolean} raw Whether it has a rule that only the stored answer is known to keep.
 */

/**
 * @typedef {{key: string, cells: Cell[], name: string, ends: Pair[], box: Pair}} Line
 * @typedef {{ground: string, tiles: Record<Cell, string>, box: number[]}} Look A board and its starting tiles.
 *
 * @typedef {object} Clearing
 * @property {"clearing"} form
 * @property {Cell[]} board
 * @property {Cell[]} stones
 * @property {Record<Cell, number>} tiles The colour of each starting tile.
 * @property {Line[]} lines
 * @property {number} stand
 * @property {{cell: number, lines: number[], further_line: number, bond: number}} scoring
 * @property {number | null} target
 * @property {number[] | null} clears
 * @property {Record<Cell, number>} numbers
 * @property {string[]} lineCounts The words for no line, one line, two lines and so on.
 * @property {string[][]} tileArt For each colour, an up tile and a down tile.
 * @property {Look} screen
 * @property {Look} paper The board as it is printed, which takes pencil better.
 */

/**
 * @typedef {{type: "total", sites: number[], weights: number[], totals: number[], at: Cell[]}
 *   | {type: "different", sites: number[]}
 *   | {type: "loop" | "group", value: number}} Constraint
 *
 * @typedef {object} Assignment Its values are the pieces.
 * @property {"assignment"} form
 * @property {Cell[]} board
 * @property {string} on
 * @property {number | null} blank
 * @property {{key: string, beside: number[], given?: number, place?: [number, number, number]}[]} sites
 * @property {Constraint[]} rules
 */

/**
 * @typedef {{cells: Cell[], label: string, crossed: boolean, fails: Cell[], move: Move | null}} Way
 *
 * @typedef {object} Step A deduction.
 * @property {string} look
 * @property {string} reason
 * @property {Cell[]} cells
 * @property {Cell[]} points
 * @property {Way[]} ways
 * @property {Move[]} moves
 * @property {[string, string[]][]} marks
 */

/**
 * @typedef {{on: string[], value: string}} Pencil It writes a value on some types of site.
 *
 * @typedef {object} Data
 * @property {string} name The puzzle's lasting name.
 * @property {{moves: string, steps: string}} stamps Each changes when stored numbers of those would mean others.
 * @property {Cover | Clearing | Assignment} problem
 * @property {Piece[]} pieces
 * @property {{body: string, labels: [number, number, string][]}[]} art
 * @property {{under: string, over: string, box: number[], texts: Record<string, string[]>}} board
 *   `texts` has what is printed in each cell, for a screen reader.
 * @property {Pencil[]} pencils
 * @property {Move[]} answer
 * @property {boolean} unique
 * @property {Step[]} steps
 * @property {Record<string, string>} words
 * @property {string} goal The first sentence of the rules.
 */

/**
 * @typedef {{text: string, cells: Cell[], points?: Cell[]}} Objection What is wrong, and where.
 *
 * @typedef {object} Rules What each form of problem answers.
 * @property {(moves: Move[], move: Move) => Objection | null} objection Why the move may not come next.
 * @property {(moves: Move[]) => boolean} won
 * @property {(moves: Move[]) => Objection | null} trouble What is plainly wrong with legal moves.
 * @property {(moves: Move[]) => number[]} strays The places of the moves that leave the stored answer.
 * @property {() => boolean} [isSure] False once `strays` has had to guess.
 * @property {(moves: Move[]) => Move | undefined} next A move of the stored answer that can come next.
 * @property {(moves: Move[], move: Move) => boolean} follows Whether a step's move is still to be made.
 * @property {(moves: Move[], key: string, values: string[]) => boolean} settles Whether a mark is spent.
 * @property {(key: string, values: string[]) => boolean} refutes Whether the answer contradicts a mark.
 */

/**
 * @typedef {object} State What undo restores.
 * @property {Move[]} moves
 * @property {Marks} marks
 * @property {number} taken How many of the steps Hint has gone past.
 */

export {};
