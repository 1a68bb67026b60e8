"""The works that a methods section may cite."""

from typing import Literal, NamedTuple


class Publication(NamedTuple):
    authors: str  # as BibTeX takes them, in Unicode
    title: str
    year: int
    venue: str = ""  # a journal or proceedings; or, of a book, its publisher
    volume: str = ""
    pages: str = ""
    kind: Literal["article", "inproceedings", "book", "misc"] = "article"
    number: str = ""
    doi: str = ""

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
        volume = f"{self.volume}({self.number})" if self.number else self.volume
        where = ", ".join(filter(None, [self.venue, volume, self.pages.replace("--", "–")]))
        title = self.title if self.title.endswith("?") else f"{self.title}."
        return f"{who} ({self.year}). {title} {where}." + (f" doi:{self.doi}" if self.doi else "")


_JMLR = "Journal of Machine Learning Research"
_NEURIPS = "Advances in Neural Information Processing Systems"
# fmt: off
WORKS = {
    "benavoli2017": Publication(
        "Benavoli, A. and Corani, G. and Demšar, J. and Zaffalon, M.",
        "Time for a change: a tutorial for comparing multiple classifiers through Bayesian "
        "analysis", 2017, _JMLR, "18", "1--36", number="77"),
    "breiman2001": Publication(
        "Breiman, L.", "Random forests", 2001, "Machine Learning", "45", "5--32",
        doi="10.1023/A:1010933404324"),
    "chawla2002": Publication(
        "Chawla, N. V. and Bowyer, K. W. and Hall, L. O. and Kegelmeyer, W. P.",
        "SMOTE: synthetic minority over-sampling technique", 2002,
        "Journal of Artificial Intelligence Research", "16", "321--357"),
    "chen2016": Publication(
        "Chen, T. and Guestrin, C.", "XGBoost: a scalable tree boosting system", 2016,
        "ACM SIGKDD Conference on Knowledge Discovery and Data Mining", pages="785--794",
        doi="10.1145/2939672.2939785",
        kind="inproceedings"),
    "delong1988": Publication(
        "DeLong, E. R. and DeLong, D. M. and Clarke-Pearson, D. L.",
        "Comparing the areas under two or more correlated receiver operating characteristic "
        "curves: a nonparametric approach", 1988, "Biometrics", "44", "837--845",
        doi="10.2307/2531595"),
    "demsar2006": Publication(
        "Demšar, J.", "Statistical comparisons of classifiers over multiple data sets", 2006,
        _JMLR, "7", "1--30"),
    "efron1993": Publication(
        "Efron, B. and Tibshirani, R. J.", "An Introduction to the Bootstrap", 1993,
        "Chapman & Hall", kind="book"),
    "erickson2025": Publication(
        "Erickson, N. and others",
        "TabArena: a living benchmark for machine learning on tabular data", 2025, _NEURIPS,
        kind="inproceedings"),
    "fayyad1993": Publication(
        "Fayyad, U. M. and Irani, K. B.",
        "Multi-interval discretization of continuous-valued attributes for classification "
        "learning", 1993, "International Joint Conference on Artificial Intelligence",
        pages="1022--1027",
        kind="inproceedings"),
    "fernandez2014": Publication(
        "Fernández-Delgado, M. and Cernadas, E. and Barro, S. and Amorim, D.",
        "Do we need hundreds of classifiers to solve real world classification problems?", 2014,
        _JMLR, "15", "3133--3181"),
    "hollmann2025": Publication(
        "Hollmann, N. and Müller, S. and Purucker, L. and others",
        "Accurate predictions on small data with a tabular foundation model", 2025, "Nature",
        "637", "319--326",
        doi="10.1038/s41586-024-08328-6"),
    "holm1979": Publication(
        "Holm, S.", "A simple sequentially rejective multiple test procedure", 1979,
        "Scandinavian Journal of Statistics", "6", "65--70"),
    "holzmueller2024": Publication(
        "Holzmüller, D. and Grinsztajn, L. and Steinwart, I.",
        "Better by default: strong pre-tuned MLPs and boosted trees on tabular data", 2024,
        _NEURIPS,
        "37", "26577--26658",
        kind="inproceedings"),
    "ibragimov2010": Publication(
        "Ibragimov, R. and Müller, U. K.",
        "t-statistic based correlation and heterogeneity robust inference", 2010,
        "Journal of Business & Economic Statistics", "28", "453--468",
        doi="10.1198/jbes.2009.08046"),
    "ke2017": Publication(
        "Ke, G. and Meng, Q. and Finley, T. and others",
        "LightGBM: a highly efficient gradient boosting decision tree", 2017, _NEURIPS,
        pages="3146--3154",
        kind="inproceedings"),
    "lou2013": Publication(
        "Lou, Y. and Caruana, R. and Gehrke, J. and Hooker, G.",
        "Accurate intelligible models with pairwise interactions", 2013,
        "ACM SIGKDD Conference on Knowledge Discovery and Data Mining", pages="623--631",
        doi="10.1145/2487575.2487579",
        kind="inproceedings"),
    "mcnemar1947": Publication(
        "McNemar, Q.", "Note on the sampling error of the difference between correlated "
        "proportions or percentages", 1947, "Psychometrika", "12", "153--157",
        doi="10.1007/BF02295996"),
    "nadeau2003": Publication(
        "Nadeau, C. and Bengio, Y.", "Inference for the generalization error", 2003,
        "Machine Learning", "52", "239--281",
        doi="10.1023/A:1024068626366"),
    "obuchowski1997": Publication(
        "Obuchowski, N. A.", "Nonparametric analysis of clustered ROC curve data", 1997,
        "Biometrics", "53", "567--578",
        doi="10.2307/2533958"),
    "pedregosa2011": Publication(
        "Pedregosa, F. and Varoquaux, G. and Gramfort, A. and others",
        "Scikit-learn: machine learning in Python", 2011, _JMLR, "12", "2825--2830"),
    "prokhorenkova2018": Publication(
        "Prokhorenkova, L. and Gusev, G. and Vorobev, A. and others",
        "CatBoost: unbiased boosting with categorical features", 2018, _NEURIPS,
        pages="6638--6648",
        kind="inproceedings"),
    "qu2025": Publication(
        "Qu, J. and Holzmüller, D. and Varoquaux, G. and Le Morvan, M.",
        "TabICL: a tabular foundation model for in-context learning on large data", 2025,
        "International Conference on Machine Learning",
        "267", "50817--50847",
        kind="inproceedings"),
    "qu2026": Publication(
        "Qu, J. and Holzmüller, D. and Varoquaux, G. and Le Morvan, M.",
        "TabICLv2: a better, faster, scalable, and open tabular foundation model", 2026,
        "International Conference on Machine Learning (arXiv:2602.11139)", kind="inproceedings"),
    "slezak2003": Publication(
        "Ślęzak, D. and Wróblewski, J. and Szczuka, M.",
        "Constructing extensions of Bayesian classifiers with use of normalizing neural networks",
        2003, "International Symposium on Methodologies for Intelligent Systems",
        kind="inproceedings"),
    "tibshirani1996": Publication(
        "Tibshirani, R.", "Regression shrinkage and selection via the lasso", 1996,
        "Journal of the Royal Statistical Society, Series B", "58", "267--288",
        doi="10.1111/j.2517-6161.1996.tb02080.x"),
    "uci": Publication(
        "Kelly, M. and Longjohn, R. and Nottingham, K.", "The UCI Machine Learning Repository",
        2023, "University of California, Irvine", kind="misc"),
    "wolpert1992": Publication(
        "Wolpert, D. H.", "Stacked generalization", 1992, "Neural Networks", "5", "241--259"),
    "zaidi2013": Publication(
        "Zaidi, N. A. and Cerquides, J. and Carman, M. J. and Webb, G. I.",
        "Alleviating naive Bayes attribute independence assumption by attribute weighting", 2013,
        _JMLR, "14", "1947--1988"),
    "zaidi2016": Publication(
        "Zaidi, N. A. and Petitjean, F. and Webb, G. I.",
        "Preconditioning an artificial neural network using naive Bayes", 2016,
        "Pacific-Asia Conference on Knowledge Discovery and Data Mining",
        "9651", "341--353", doi="10.1007/978-3-319-31753-3_28",
        kind="inproceedings"),
}
# fmt: on
