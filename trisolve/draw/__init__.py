"""From scenes to pages: scene -> sheet (paths and text in millimetres) -> SVG -> PDF or PNG."""
