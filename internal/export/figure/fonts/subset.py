"""Rebuilds the fonts that figures embed, from Debian's fonts-inter and fonts-noto-cjk.

Run it in this folder; it needs python3-fonttools. CFF outlines are already compact, so the files
are not zipped: the program reads glyphs straight from its own image, and only those it draws.
"""

from fontTools import subset

FOLDER = "/usr/share/fonts/opentype/"
SIMPLIFIED_CHINESE = 2  # its place in the Noto collection


def span(first, last):
    return set(range(first, last + 1))


def repertoire(encoding, first, last):
    texts = (code.to_bytes(2, "big").decode(encoding, "ignore") for code in span(first, last))
    return {ord(character) for text in texts for character in text}


def write(source, target, characters, features, number=-1):
    options = subset.Options(layout_features=features, hinting=False, font_number=number, name_IDs=[0, 1, 2, 13, 14])
    font = subset.load_font(FOLDER + source, options)
    subsetter = subset.Subsetter(options)
    subsetter.populate(unicodes=characters)
    subsetter.subset(font)
    subset.save_font(font, target, options)


# Latin, Greek, Cyrillic, punctuation, subscripts, arrows and mathematics.
western = span(0x20, 0x52F) | span(0x1D00, 0x1EFF) | span(0x2000, 0x27FF) | {0x2C7C}
write("inter/Inter-Regular.otf", "inter-regular.otf", western, ["kern"])
write("inter/Inter-SemiBold.otf", "inter-semibold.otf", western, ["kern"])

# All of GB2312, the common traditional characters of Big5, kana, full-width forms and more mathematics.
chinese = repertoire("gb2312", 0xA1A1, 0xF7FE) | repertoire("big5", 0xA440, 0xC67E)
chinese |= span(0x2190, 0x22FF) | span(0x3000, 0x30FF) | span(0xFF01, 0xFF65)
write("noto/NotoSansCJK-Regular.ttc", "noto-sans-sc.otf", chinese, [], SIMPLIFIED_CHINESE)
