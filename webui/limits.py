"""How much a device may send: far more than a family brings."""

JSON_BYTES = 64 * 1024
PICTURE_BYTES = 40 * 1024 * 1024  # a 48-megapixel phone photo is about half of this
