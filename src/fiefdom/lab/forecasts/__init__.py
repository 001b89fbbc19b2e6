"""What a seat's orders are likely to bring, by playing them many times on what it knows."""

from fiefdom.lab.forecasts.figures import Forecast, forecast

__all__ = ["Forecast", "forecast"]
