"""The game `grid-sprint`."""

from collections.abc import Iterator

from trisolve.plugin import (
    Action,
    Dealer,
    Event,
    Figure,
    Game,
    Kit,
    Option,
    Rng,
    Settings,
    Setup,
    msg,
    paragraph,
    plural,
)
from trisolve_tripuzzle.art import position_marks
from trisolve_tripuzzle.bag import (
    BAG,
    CARDS,
    SCORING_RULE,
    STREAK,
    TriPuzzleState,
    board_cells,
    breakdown,
    card_figure,
    misplaced,
)
from trisolve_tripuzzle.finder import choices_in, members
from trisolve_tripuzzle.kit import sprint_kit
from trisolve_tripuzzle.rules import Position, place
from trisolve_tripuzzle.sprint import bot

PIECES = 20


class GridSprint(Game):
    name = "grid-sprint"
    title = "Speed Grid Sprint"
    players = range(2, 5)
    words = ("deal", "place", "pass")
    open_hands = True
    seconds = 180
    options = (Option("board", "hexagon:3", "Each player's board: a preset, such as side-a."), STREAK)
    rules = paragraph(
        msg("Everyone has the same board, the same 20 pieces and three minutes."),
        msg("Place pieces in any order."),
        msg("Every full line clears."),
        SCORING_RULE,
    )

    def kit(self, options: Settings) -> Kit:
        return sprint_kit(options, self.rules)

    def start(self, setup: Setup) -> "Sprint":
        return Sprint(setup)


class Sprint(TriPuzzleState):
    """The players run one after another, since the boards are apart and the keyboard is shared."""

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.choices = [choices_in(Position(board_cells(setup.options["board"])))] * setup.players

    def begin(self, dealer: Dealer) -> Iterator[Event]:
        pieces = dealer.take(list(BAG), PIECES)
        self.hands = [list(pieces) for _ in self.hands]
        yield Event("deal", hands=self.hands)
        self.over = not self._can_place()

    def actions(self) -> list[Action]:
        choices = self.choices[self.player]
        return [
            Action("place", card, choices.finder.cells[number])
            for card in dict.fromkeys(self.hands[self.player])
            for number in members(choices.placements(card))
        ]

    def apply(self, action: Action, dealer: Dealer) -> Iterator[Event]:
        player = self.player
        if action.do == "pass":
            yield Event("pass", player)
        else:
            outcome = place(self.choices[player].position, action.cells, CARDS[action.piece].colour)
            score = breakdown(outcome, self.streak(player))
            self.choices[player] = choices_in(outcome.after)
            self.statuses[player] = self.statuses[player].after(outcome)
            self.hands[player].remove(action.piece)
            yield Event("place", player, action.piece, action.cells, score)
        if action.do == "pass" or not self._can_place():
            following = (player + 1) % self.setup.players
            self.over = following == self.setup.first
            self.player = player if self.over else following

    def _can_place(self) -> bool:
        return any(map(self.choices[self.player].placements, self.hands[self.player]))

    def view(self, player: int, rng: Rng) -> "Sprint":
        return self.copy()  # every piece is in view

    def gain(self, action: Action) -> int:
        return self.choices[self.player].points(action.piece, action.cells, self.streak(self.player))

    def advise(self, rng: Rng) -> Action:
        streak = self.statuses[self.player].streak if self.setup.options["streak"] else None
        return bot.choose(self.choices[self.player], self.hands[self.player], streak, rng)

    def objection(self, action: Action) -> str | None:
        position, hand = self.choices[self.player].position, self.hands[self.player]
        return misplaced(position, hand, action, "among the pieces left") if action.do == "place" else None

    def board(self, player: int) -> Figure:
        return Figure(position_marks(self.choices[player].position))

    def picture(self, piece: str) -> Figure:
        return card_figure(piece)

    def note(self, player: int) -> str:
        return plural(len(self.hands[player]), "piece") + self.streak_note(player)
