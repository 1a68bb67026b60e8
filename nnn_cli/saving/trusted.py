"""The names that a saved model may hold without `--trust`, and the reason for each.

skops rebuilds each object by a *loader* that the file chooses. Most loaders call the name that they
are given, so a name is trusted only under the loader that it is listed for. No name at all is
trusted under the loaders that call any function, or make a callable of a method's name:
ConstructorFromReduceNode, MethodNode, OperatorFuncNode and PartialNode.
"""


def _in(package: str, by_module: dict[str, str]) -> set[str]:
    return {
        f"{package}{module}.{name}" for module, names in by_module.items() for name in names.split()
    }


# They are part of the format of saved models, so moving one needs a migration.
_OURS = _in(
    "nnn_cli.learners.",
    {
        "inputs.forms": "Codes Cut Filled Numbers SinglePrecision",
        "builtin.peers": "Booster",
        "builtin.stopping": "StoppingBooster",
        "builtin.svm": "GaussianSVM",
    },
)

# They predict or transform with numpy, which checks every index, and they open no file.
_COMPUTING_IN_NUMPY = _in(
    "sklearn.",
    {
        "calibration": "CalibratedClassifierCV _CalibratedClassifier _SigmoidCalibration "
        "_TemperatureScaling",
        "compose._column_transformer": "ColumnTransformer make_column_selector _RemainderColsList",
        "decomposition._pca": "PCA",
        "decomposition._truncated_svd": "TruncatedSVD",
        "discriminant_analysis": "LinearDiscriminantAnalysis QuadraticDiscriminantAnalysis",
        "dummy": "DummyClassifier",
        "ensemble._bagging": "BaggingClassifier",
        "ensemble._hist_gradient_boosting.binning": "_BinMapper",
        "ensemble._voting": "VotingClassifier",
        "ensemble._weight_boosting": "AdaBoostClassifier",
        "feature_selection._from_model": "SelectFromModel",
        "feature_selection._rfe": "RFE RFECV",
        "feature_selection._sequential": "SequentialFeatureSelector",
        "feature_selection._univariate_selection": "GenericUnivariateSelect SelectFdr SelectFpr "
        "SelectFwe SelectKBest SelectPercentile",
        "feature_selection._variance_threshold": "VarianceThreshold",
        "impute._base": "MissingIndicator SimpleImputer",
        "isotonic": "IsotonicRegression",
        "kernel_approximation": "RBFSampler",
        "linear_model._logistic": "LogisticRegression LogisticRegressionCV",
        "linear_model._passive_aggressive": "PassiveAggressiveClassifier",
        "linear_model._perceptron": "Perceptron",
        "linear_model._ridge": "RidgeClassifier RidgeClassifierCV",
        "linear_model._stochastic_gradient": "SGDClassifier",
        "model_selection._search": "GridSearchCV RandomizedSearchCV",
        "multiclass": "OneVsOneClassifier OneVsRestClassifier _ConstantPredictor",
        "naive_bayes": "BernoulliNB CategoricalNB ComplementNB GaussianNB MultinomialNB",
        "neural_network._multilayer_perceptron": "MLPClassifier",
        "pipeline": "FeatureUnion Pipeline",
        "preprocessing._data": "Binarizer MaxAbsScaler MinMaxScaler Normalizer PowerTransformer "
        "QuantileTransformer RobustScaler StandardScaler",
        "preprocessing._discretization": "KBinsDiscretizer",
        "preprocessing._encoders": "OneHotEncoder OrdinalEncoder",
        "preprocessing._function_transformer": "FunctionTransformer",
        "preprocessing._label": "LabelBinarizer LabelEncoder",
        "preprocessing._target_encoder": "TargetEncoder",
        "svm._classes": "LinearSVC",
    },
) | {"interpret.glassbox._ebm._ebm.ExplainableBoostingClassifier"}

# Training left them behind, and they hold only settings and numbers.
_LEFT_BY_TRAINING = _in(
    "sklearn.",
    {
        "_loss.link": "HalfLogitLink IdentityLink Interval LogitLink LogLink MultinomialLogit",
        "_loss.loss": "ExponentialLoss HalfBinomialLoss HalfMultinomialLoss",
        "model_selection._split": "GroupKFold GroupShuffleSplit KFold LeaveOneGroupOut LeaveOneOut "
        "PredefinedSplit RepeatedKFold RepeatedStratifiedKFold ShuffleSplit StratifiedGroupKFold "
        "StratifiedKFold StratifiedShuffleSplit TimeSeriesSplit",
        "neural_network._stochastic_optimizers": "AdamOptimizer SGDOptimizer",
        "utils._metadata_requests": "MetadataRequest MethodMetadataRequest",
    },
)

# They call a method by a name that they hold, or hand their arrays to compiled code. `bounds/`
# checks each of them, and refuses one that fails.
_CHECKED = _in(
    "sklearn.",
    {
        "ensemble._forest": "ExtraTreesClassifier RandomForestClassifier",
        "ensemble._gb": "GradientBoostingClassifier",
        "ensemble._hist_gradient_boosting.gradient_boosting": "HistGradientBoostingClassifier",
        "ensemble._hist_gradient_boosting.predictor": "TreePredictor",
        "ensemble._stacking": "StackingClassifier",
        "metrics._dist_metrics": "ChebyshevDistance64 EuclideanDistance64 ManhattanDistance64 "
        "MinkowskiDistance64",
        "metrics._scorer": "_CurveScorer _MultimetricScorer _PassthroughScorer _Scorer",
        "model_selection._classification_threshold": "FixedThresholdClassifier "
        "TunedThresholdClassifierCV",
        "neighbors._ball_tree": "BallTree",
        "neighbors._classification": "KNeighborsClassifier",
        "neighbors._kd_tree": "KDTree",
        "preprocessing._polynomial": "PolynomialFeatures",
        "svm._classes": "NuSVC SVC",
        "tree._classes": "DecisionTreeClassifier DecisionTreeRegressor ExtraTreeClassifier",
    },
) | _in(
    "",
    {
        "catboost.core": "CatBoostClassifier",
        "lightgbm.basic": "Booster",
        "lightgbm.sklearn": "LGBMClassifier",
        "xgboost.core": "Booster",
        "xgboost.sklearn": "XGBClassifier",
    },
)

# Each only computes a result from its arguments.
_FUNCTIONS = _in(
    "",
    {
        "numpy": "absolute arcsinh cbrt exp expm1 log log10 log1p log2 sqrt square tanh",
        "numpy._core._multiarray_umath": "absolute arcsinh cbrt exp expm1 log log10 log1p log2 "
        "sqrt square tanh",
        "sklearn.feature_selection._mutual_info": "mutual_info_classif",
        "sklearn.feature_selection._univariate_selection": "chi2 f_classif",
        "sklearn.metrics._classification": "accuracy_score balanced_accuracy_score "
        "brier_score_loss cohen_kappa_score f1_score fbeta_score log_loss matthews_corrcoef "
        "precision_score recall_score",
        "sklearn.metrics._ranking": "average_precision_score roc_auc_score",
    },
)

# Their constructors keep at most a number. Some releases of scikit-learn misname their module.
_OF_BOOSTING = "CyExponentialLoss CyHalfBinomialLoss CyHalfMultinomialLoss"
_LOSSES = _in(
    "",
    {
        "sklearn._loss._loss": _OF_BOOSTING,
        "_loss": _OF_BOOSTING,
        "sklearn.linear_model._sgd_fast": "Hinge ModifiedHuber SquaredHinge",
    },
)

# Called on a text or an array, each gives that value back as its own type.
SCALARS = _in(
    "",
    {
        "builtins": "bool float int str",
        "numpy": "bool bool_ float16 float32 float64 int8 int16 int32 int64 longlong str_ uint8 "
        "uint16 uint32 uint64",
    },
)

TRUSTED: dict[str, set[str]] = {
    # These loaders ignore the name, and build plain data.
    "JsonNode": {"builtins.str"},
    "BytesNode": {"builtins.bytes"},
    "BytearrayNode": {"builtins.bytearray"},
    "SliceNode": {"builtins.slice"},
    "DTypeNode": {"numpy.dtype"},
    "MaskedArrayNode": {"numpy.ma.MaskedArray", "numpy.ma.core.MaskedArray"},
    "DefaultDictNode": {"collections.defaultdict"},
    "SparseMatrixNode": _in("scipy.sparse.", {"_csr": "csr_array csr_matrix"}),
    # These call the name, to make a container or a number.
    "DictNode": {"builtins.dict", "collections.OrderedDict", "sklearn.utils._bunch.Bunch"},
    "ListNode": {"builtins.list"},
    "SetNode": {"builtins.set"},
    "TupleNode": {"builtins.tuple"},
    "NdArrayNode": {"numpy.ndarray", *SCALARS},
    "RandomStateNode": {"numpy.random.mtrand.RandomState"},
    "RandomGeneratorNode": {"numpy.random._generator.Generator", "numpy.random.Generator"},
    "TreeNode": {"sklearn.tree._tree.Tree"},
    "LossNode": _LOSSES,
    # These only look the name up.
    "TypeNode": SCALARS
    | _in("", {"builtins": "dict list object", "collections": "OrderedDict", "numpy": "number"}),
    "FunctionNode": _FUNCTIONS,
    # This one makes an instance without calling its constructor, and sets its attributes.
    "ObjectNode": _OURS | _COMPUTING_IN_NUMPY | _LEFT_BY_TRAINING | _CHECKED,
}
