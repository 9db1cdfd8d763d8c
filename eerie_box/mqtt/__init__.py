"""Home Assistant, or anything else that speaks MQTT."""
