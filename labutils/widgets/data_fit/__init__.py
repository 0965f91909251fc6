"""What the widgets that fit editable points share: their editing and drawing, pins and the verdict."""
