"""Pictures of a pen's strokes, as a phone saves them."""

import numpy as np
from PIL import ExifTags, Image, ImageDraw


def photograph(points):
    path = (points - np.min(points, axis=0)) / np.ptp(points, axis=0)[1] * 120 + [90, 110]
    picture = Image.new("L", (300, 400), 210)
    ImageDraw.Draw(picture).line(path.ravel().tolist(), fill=50, width=3)
    return picture


def save_sideways(picture, path):
    tags = Image.Exif()
    tags[ExifTags.Base.Orientation] = 6  # to be turned a quarter clockwise
    picture.transpose(Image.Transpose.ROTATE_90).save(path, exif=tags)
