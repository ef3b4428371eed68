"""The Databricks dialect, on Spark."""

from contextlib import contextmanager

from tests.support.engines import spark

GAPS = spark.GAPS
GROUP = "spark"


@contextmanager
def connect():
    yield spark.Spark("databricks")
