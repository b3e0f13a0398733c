"""What RTF's control words mean for the text, by version 1.9.1 of its specification."""

PARAGRAPH = "\u2029"

SIGNS = {
    **dict.fromkeys([b"par", b"sect", b"page", b"column", b"cell", b"nestcell", b"row", b"\n", b"\r"], PARAGRAPH),
    **dict.fromkeys([b"emspace", b"enspace", b"qmspace"], " "),
    b"line": "\n",
    b"tab": "\t",
    b"emdash": "—",
    b"endash": "–",
    b"bullet": "•",
    b"lquote": "‘",
    b"rquote": "’",
    b"ldblquote": "“",
    b"rdblquote": "”",
    b"~": "\xa0",
    b"_": "-",
    b"{": "{",
    b"}": "}",
    b"\\": "\\",
}
# Groups that hold no running text. So does one that begins with \*, unless it is named below.
SKIPPED = frozenset(
    b"colortbl stylesheet listtable listoverridetable revtbl filetbl pict objdata fldinst sp shprslt nonshppict "
    b"header headerl headerr headerf footer footerl footerr footerf ftnsep ftnsepc ftncn aftnsep aftnsepc aftncn "
    b"pntext listtext pn xe tc txe rxe annotation nonesttables NeXTGraphic".split()
)
# Groups whose own text is not read, though that of a group inside them may be.
SILENT = frozenset([b"fonttbl", b"info", b"upr", b"shpinst", b"do"])
# Groups that are read after the body.
APART = frozenset([b"footnote", b"shptxt", b"dptxbxtext"])
PROPERTIES = frozenset([b"title", b"author"])
# The Unicode form of what stands before it in \upr.
UNICODE_FORM = b"ud"

CHARACTER_SETS = {b"ansi": "cp1252", b"mac": "mac-roman", b"pc": "cp437", b"pca": "cp850"}
# By \fcharset. Any other means the document's own.
FONT_ENCODINGS = {
    0: "cp1252",
    77: "mac-roman",
    88: "mac-latin2",
    89: "mac-cyrillic",
    128: "cp932",
    129: "cp949",
    130: "johab",
    134: "gbk",
    136: "cp950",
    161: "cp1253",
    162: "cp1254",
    163: "cp1258",
    177: "cp1255",
    178: "cp1256",
    186: "cp1257",
    204: "cp1251",
    222: "cp874",
    238: "cp1250",
    254: "cp437",
    255: "cp850",
}
CODE_PAGES = {10000: "mac-roman", 10007: "mac-cyrillic", 10029: "mac-latin2", 65001: "utf-8"}
SETTINGS = frozenset(b"ansicpg deff f fcharset cpg u uc bin v deleted super nosupersub sub plain".split())
KNOWN = frozenset([*SIGNS, *SKIPPED, *SILENT, *APART, *PROPERTIES, UNICODE_FORM, *CHARACTER_SETS, *SETTINGS])
