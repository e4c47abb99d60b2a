"""Pick sentences that cover the uses of a word: the most typical and the most unusual of each cluster."""

import math
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from sklearn.cluster import KMeans
from sklearn.manifold import TSNE
from sklearn.metrics import silhouette_score

from rals_cli.extras import needs_extra

MAX_CLUSTERS = 10
_PERPLEXITY = 30


@dataclass(frozen=True)
class Clustering:
    points: NDArray[np.float32]
    labels: NDArray[np.int32]
    silhouette: float

    @property
    def clusters(self) -> int:
        return len(set(self.labels))


def cluster(vectors: NDArray[np.float32], seed: int) -> Clustering:
    """Project `vectors` to a plane with t-SNE, and group them by KMeans with the k of the best silhouette."""
    # t-SNE looks at three times its perplexity in neighbours.
    perplexity = min(_PERPLEXITY, (len(vectors) - 1) / 3)
    points = TSNE(n_components=2, perplexity=perplexity, random_state=seed).fit_transform(vectors)
    sizes = range(2, min(MAX_CLUSTERS, len(points) // 2) + 1)
    groupings = (KMeans(size, n_init=10, random_state=seed).fit_predict(points) for size in sizes)
    tried = (Clustering(points, labels, float(silhouette_score(points, labels))) for labels in groupings)
    return max(tried, key=lambda clustering: clustering.silhouette)


def choose(clustering: Clustering, share: float) -> list[int]:
    """The indices of `share` of each cluster, rounded up: half nearest its centroid, then half farthest."""
    chosen: list[int] = []
    for label in np.unique(clustering.labels):
        members = np.flatnonzero(clustering.labels == label)
        points = clustering.points[members]
        outwards = members[np.argsort(np.linalg.norm(points - points.mean(axis=0), axis=1), kind="stable")]
        # Rounding first keeps a product such as 7.000000000000001 from counting as 8.
        count = math.ceil(round(share * len(members), 9))
        farthest = count // 2
        chosen += outwards[: count - farthest].tolist() + outwards[len(members) - farthest :].tolist()
    return chosen


def plot(clustering: Clustering, chosen: list[int], title: str, path: Path) -> None:
    """Draw the clusters, with a ring around each chosen sentence, in the format that `path` ends in."""
    with needs_extra("research"):
        from matplotlib.figure import Figure

    figure = Figure(layout="constrained")
    axes = figure.subplots()
    x, y = clustering.points.T
    axes.scatter(x, y, c=clustering.labels, cmap="tab10", vmin=0, vmax=MAX_CLUSTERS, s=16)
    axes.scatter(x[chosen], y[chosen], facecolors="none", edgecolors="black", s=70, label="chosen")
    axes.set_title(title, parse_math=False)
    axes.set(xticks=[], yticks=[])
    axes.legend()
    figure.savefig(path)
