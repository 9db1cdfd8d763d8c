"""Home Assistant's core, run by its own Python. It answers each line of JSON with one.

Arguments: its folder, and as JSON the broker's login and one automation.
"""

import asyncio
import json
import sys
from pathlib import Path

from homeassistant import auth, bootstrap, config_entries, core, loader
from homeassistant.core_config import async_process_ha_core_config
from homeassistant.setup import async_setup_component

PARLOUR = {"name": "Parlour", "schema": "json", "command_topic": "parlour/set", "brightness": True}


async def start(folder, login, automation):
    hass = core.HomeAssistant(folder)
    hass.config.skip_pip = True
    config = {
        "http": {"server_host": "127.0.0.1"},
        "mqtt": [{"light": PARLOUR}],
        "automation": [automation],
    }
    Path(folder, "configuration.yaml").write_text(json.dumps(config))
    loader.async_setup(hass)
    hass.config_entries = config_entries.ConfigEntries(hass, config)
    await loader.async_get_custom_components(hass)
    await bootstrap.async_load_base_functionality(hass)
    await async_process_ha_core_config(hass, {})
    hass.auth = await auth.auth_manager_from_config(hass, [], [])
    for domain in ("homeassistant", "mqtt", "automation"):
        assert await async_setup_component(hass, domain, config), domain
    await hass.async_start()
    if not hass.config_entries.async_entries("mqtt"):
        flow = hass.config_entries.flow
        form = await flow.async_init("mqtt", context={"source": "user"})
        plain = {"other_settings": {"set_client_cert": False, "set_ca_cert": "off"}}
        done = await flow.async_configure(form["flow_id"], login | plain)
        assert done["type"] == "create_entry", done
    return hass


async def main():
    hass = await start(sys.argv[1], *map(json.loads, sys.argv[2:]))
    while line := await asyncio.to_thread(sys.stdin.readline):
        if call := json.loads(line):
            await hass.services.async_call(*call, blocking=True)
        states = {s.entity_id: {"state": s.state, **s.attributes} for s in hass.states.async_all()}
        print(json.dumps(states, default=str), flush=True)
    await hass.async_stop()


asyncio.run(main())
