"""What a printed figure looks like, and what a paper calls the other rows and columns."""

import re

NUMBER = r"[-+−]?(?:\d{1,3}(?:,\d{3})+\.\d+|\d+(?:[.,]\d+)?|\.\d+)(?:[eE][-+−]?\d+)?"
_MARKS = "*∗†‡§•∙◦∘○●▲▼△▽↑↓⇑⇓⊕⊖≈✓"
# A deviation, a rank or an interval, and marks of significance.
_DECORATION = (
    rf"_?\s*(?:±|\+/?-|\$?\\pm\$?)\s*{NUMBER}%?"
    r"|_?\s*[(\[][-+−=≈±\d.,%eE ]+[)\]]"
    rf"|\s*\^?[{_MARKS}]+|\^[\w,+-]+|\s+v(?!\S)|[¹²³⁴⁵⁶⁷⁸⁹⁰ᵃᵇᶜᵈ]+"
)
DECORATIONS = re.compile(rf"^[{_MARKS}]+\s*(?=[-+−.\d])|(?<=[\d%])(?:{_DECORATION})+$")
NO_FIGURE = re.compile(r"[-–—−?]+|n/?a|n\.a\.|oom|timeout", re.IGNORECASE)
FIGURE = re.compile(rf"[{_MARKS}]*(?P<number>{NUMBER})(?: ?%)?(?:{_DECORATION})*")

SPREADS = r"std\.?([ _]?dev\.?)?|sd|sem?|stderr|standard[ _](deviation|error)"
MEAN = re.compile(
    r"(mean|average|avg\.?|ave\.?)([ _(]+(accuracy|acc\.?|error|score|%)\)?)*:?", re.I
)
SUMMARY = re.compile(
    r"(#|no\.? of |number of |overall |geometric )? ?"
    r"(mean|average|avg\.?|ave\.?|median|total|sum|ranks?|ranking|wins?|losses|ties|draws|best|worst|min|max"
    rf"|{SPREADS}|w(ins?)?[-/][tdl](\w*)[-/][tdl]\w*|p[- _]?values?)"
    r"([ _(]+(ranks?|ranking|accuracy|acc\.?|error|score|loss|auc|f1|wins|%)\)?)*:?",
    re.IGNORECASE,
)
# Columns about the data set, or about the other columns.
NO_METHOD = re.compile(
    r"(#|no\.? of |num\.? |number of )? ?(rows|size|n|inst(\.|ances)?|examples|samples|cases|"
    r"attr(s?\.?|ibutes)|feat(\.|ures)|dim(s?\.?|ensions?)|class(es)?|"
    r"diff(\.|erence)?|δ|gain|improvement)|#.*",
    re.IGNORECASE,
)
OF_DATA_SETS = re.compile(
    r"(data[ _-]?(sets?|bases?)( names?)?|data|names?|domains?|problems?|tasks?|benchmarks?)(?!\S)",
    re.IGNORECASE,
)
OF_METHODS = re.compile(r"(method|model|algorithm|classifier|learner|approach)s?", re.IGNORECASE)
