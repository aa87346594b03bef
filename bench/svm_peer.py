"""swarmsift's default SVM, in scikit-learn."""

from typing import Any

from sklearn.svm import SVC


class DefaultSvm(SVC):  # type: ignore[misc]
    """C = 10, and γ = 1 / the columns' summed variance."""

    def __init__(self) -> None:
        super().__init__(C=10)

    def fit(self, x: Any, y: Any) -> Any:
        self.gamma = 1 / max(x.var(axis=0).sum(), 1e-12)
        return super().fit(x, y)
