"""Digits as they are said."""

_SMALL = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen"),
    *("eighteen", "nineteen"),
)
_TENS = ("", "ten", "twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_SCALES = ((1_000_000, "million"), (1000, "thousand"), (100, "hundred"))
_LONGEST_NUMBER = 9
_ORDINALS = {
    "one": "first",
    "two": "second",
    "three": "third",
    "five": "fifth",
    "eight": "eighth",
    "nine": "ninth",
    "twelve": "twelfth",
}


def readings(digits: str) -> list[list[str]]:
    """The ways to say a number: "1984" is a year, an amount, or four digits."""
    one_by_one = [_SMALL[int(digit)] for digit in digits]
    if len(digits) > _LONGEST_NUMBER or int(digits[0]) == 0:
        return [one_by_one, ["oh" if word == "zero" else word for word in one_by_one]]
    number = int(digits)
    if number < 100:
        return [_amount(number)]
    if number < 10_000 and number % 100 >= 10:
        return [_amount(number // 100) + _amount(number % 100), _amount(number), one_by_one]
    return [_amount(number), one_by_one]


def ordinal(digits: str) -> list[str]:
    *start, last = readings(digits)[0]
    regular = f"{last[:-1]}ieth" if last.endswith("y") else f"{last}th"
    return [*start, _ORDINALS.get(last, regular)]


def _amount(number: int) -> list[str]:
    for size, name in _SCALES:
        if number >= size:
            count, rest = divmod(number, size)
            return [*_amount(count), name, *(_amount(rest) if rest else [])]
    if number < len(_SMALL):
        return [_SMALL[number]]
    tens, units = divmod(number, 10)
    return [_TENS[tens], _SMALL[units]] if units else [_TENS[tens]]
