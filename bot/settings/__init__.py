from bot.settings.loading import load_settings
from bot.settings.schema import Settings, example_env

__all__ = ["Settings", "example_env", "load_settings"]
