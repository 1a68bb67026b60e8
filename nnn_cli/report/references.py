"""The works that a methods section may cite."""

from typing import NamedTuple


class Publication(NamedTuple):
    authors: str  # as BibTeX takes them, in Unicode
    title: str
    year: int
    venue: str = ""  # a journal or proceedings; or, of a book, its publisher
    volume: str = ""
    pages: str = ""
    is_book: bool = False

    @property
    def kind(self) -> str:
        return "book" if self.is_book else "article" if self.volume else "inproceedings"

    @property
    def names(self) -> list[str]:
        return [name for name in self.authors.split(" and ") if name != "others"]

    @property
    def short(self) -> str:
        """As cited in running text."""
        surnames = [name.partition(",")[0] for name in self.names]
        is_many = len(surnames) > 2 or self.authors.endswith("others")
        who = f"{surnames[0]} et al." if is_many else " and ".join(surnames)
        return f"{who}, {self.year}"

    @property
    def full(self) -> str:
        who = "; ".join(self.names)
        if self.authors.endswith("others"):
            who += " et al."
        where = ", ".join(filter(None, [self.venue, self.volume, self.pages.replace("--", "–")]))
        return f"{who} ({self.year}). {self.title}. {where}."


_JMLR = "Journal of Machine Learning Research"
_NEURIPS = "Advances in Neural Information Processing Systems"
# fmt: off
WORKS = {
    "benavoli2017": Publication(
        "Benavoli, A. and Corani, G. and Demšar, J. and Zaffalon, M.",
        "Time for a change: a tutorial for comparing multiple classifiers through Bayesian "
        "analysis", 2017, _JMLR, "18(77)", "1--36"),
    "bouckaert2003": Publication(
        "Bouckaert, R. R.", "Choosing between two learning algorithms based on calibrated tests",
        2003, "International Conference on Machine Learning", pages="51--58"),
    "breiman2001": Publication(
        "Breiman, L.", "Random forests", 2001, "Machine Learning", "45", "5--32"),
    "chen2016": Publication(
        "Chen, T. and Guestrin, C.", "XGBoost: a scalable tree boosting system", 2016,
        "ACM SIGKDD Conference on Knowledge Discovery and Data Mining", pages="785--794"),
    "delong1988": Publication(
        "DeLong, E. R. and DeLong, D. M. and Clarke-Pearson, D. L.",
        "Comparing the areas under two or more correlated receiver operating characteristic "
        "curves: a nonparametric approach", 1988, "Biometrics", "44", "837--845"),
    "demsar2006": Publication(
        "Demšar, J.", "Statistical comparisons of classifiers over multiple data sets", 2006,
        _JMLR, "7", "1--30"),
    "efron1993": Publication(
        "Efron, B. and Tibshirani, R. J.", "An Introduction to the Bootstrap", 1993,
        "Chapman & Hall", is_book=True),
    "fayyad1993": Publication(
        "Fayyad, U. M. and Irani, K. B.",
        "Multi-interval discretization of continuous-valued attributes for classification "
        "learning", 1993, "International Joint Conference on Artificial Intelligence",
        pages="1022--1027"),
    "hollmann2025": Publication(
        "Hollmann, N. and Müller, S. and Purucker, L. and others",
        "Accurate predictions on small data with a tabular foundation model", 2025, "Nature",
        "637", "319--326"),
    "holzmueller2024": Publication(
        "Holzmüller, D. and Grinsztajn, L. and Steinwart, I.",
        "Better by default: strong pre-tuned MLPs and boosted trees on tabular data", 2024,
        _NEURIPS),
    "holm1979": Publication(
        "Holm, S.", "A simple sequentially rejective multiple test procedure", 1979,
        "Scandinavian Journal of Statistics", "6", "65--70"),
    "ibragimov2010": Publication(
        "Ibragimov, R. and Müller, U. K.",
        "t-statistic based correlation and heterogeneity robust inference", 2010,
        "Journal of Business & Economic Statistics", "28", "453--468"),
    "ke2017": Publication(
        "Ke, G. and Meng, Q. and Finley, T. and others",
        "LightGBM: a highly efficient gradient boosting decision tree", 2017, _NEURIPS,
        pages="3146--3154"),
    "lou2013": Publication(
        "Lou, Y. and Caruana, R. and Gehrke, J. and Hooker, G.",
        "Accurate intelligible models with pairwise interactions", 2013,
        "ACM SIGKDD Conference on Knowledge Discovery and Data Mining", pages="623--631"),
    "mcnemar1947": Publication(
        "McNemar, Q.", "Note on the sampling error of the difference between correlated "
        "proportions or percentages", 1947, "Psychometrika", "12", "153--157"),
    "nadeau2003": Publication(
        "Nadeau, C. and Bengio, Y.", "Inference for the generalization error", 2003,
        "Machine Learning", "52", "239--281"),
    "obuchowski1997": Publication(
        "Obuchowski, N. A.", "Nonparametric analysis of clustered ROC curve data", 1997,
        "Biometrics", "53", "567--578"),
    "pedregosa2011": Publication(
        "Pedregosa, F. and Varoquaux, G. and Gramfort, A. and others",
        "Scikit-learn: machine learning in Python", 2011, _JMLR, "12", "2825--2830"),
    "prokhorenkova2018": Publication(
        "Prokhorenkova, L. and Gusev, G. and Vorobev, A. and others",
        "CatBoost: unbiased boosting with categorical features", 2018, _NEURIPS,
        pages="6638--6648"),
    "qu2025": Publication(
        "Qu, J. and Holzmüller, D. and Varoquaux, G. and Le Morvan, M.",
        "TabICL: a tabular foundation model for in-context learning on large data", 2025,
        "International Conference on Machine Learning"),
    "slezak2003": Publication(
        "Ślęzak, D. and Wróblewski, J. and Szczuka, M.",
        "Constructing extensions of Bayesian classifiers with use of normalizing neural networks",
        2003, "International Symposium on Methodologies for Intelligent Systems"),
    "tibshirani1996": Publication(
        "Tibshirani, R.", "Regression shrinkage and selection via the lasso", 1996,
        "Journal of the Royal Statistical Society, Series B", "58", "267--288"),
    "zaidi2016": Publication(
        "Zaidi, N. A. and Petitjean, F. and Webb, G. I.",
        "Preconditioning an artificial neural network using naive Bayes", 2016,
        "Pacific-Asia Conference on Knowledge Discovery and Data Mining"),
}
# fmt: on
