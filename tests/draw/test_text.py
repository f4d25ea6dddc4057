from trisolve.base.messages import Catalogue, msg, speaking
from trisolve.draw.text import figures_text, scene_text
from trisolve.geometry.grid import position
from trisolve.model.scene import Figure, Ground, Line, Scene, Tray

CELL = Ground([(0, 0)])


def test_a_line_along_an_edge_is_heavy():
    edge, stroke = Line([position((1, 1)), position((0, 0))]), Line([(0, 0.2), (0.1, 0.5)])
    assert figures_text([Figure([CELL, edge, stroke])]) == " /#\n/__#"


def test_labels_and_captions_are_translated():
    scene = Scene(Figure([CELL], msg("Board")), [Tray(msg("Pieces"), [Figure([CELL])])])
    with speaking(Catalogue("de", {"Board": ["Brett"], "Pieces": ["Teile"]})):
        assert [line for line in scene_text(scene).split() if line.isalpha()] == ["Brett", "Teile"]
