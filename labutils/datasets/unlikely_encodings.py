"""chardet's guesses that `load_csv` does not take: all but Windows-1251, Shift-JIS and GBK.

From a few accented letters chardet cannot tell these from Windows-1252, which is far more common.
"""

UNLIKELY_ENCODINGS = [
    *(f"windows-{number}" for number in (1250, *range(1253, 1258))),
    *(f"{prefix}8859-{number}" for prefix in ("iso", "iso-") for number in range(1, 17)),
    *(f"cp{number}" for number in range(1, 1300) if number != 932),
    *(f"mac{script}" for script in ("roman", "latin2", "iceland", "turkish", "greek")),
    *("ibm855", "ibm866", "koi8-r", "koi8-t", "koi8-u", "kz1048", "ptcp154", "hp-roman8", "tis-620"),
    *("big5", "big5hkscs", "euc-jp", "euc-kr", "euc-tw", "johab"),
]
