"""Candles straight on GPIO pins, dimmed by software PWM."""

from collections.abc import Sequence

from gpiozero import PWMOutputDevice

from hardware import gpio
from hardware.candles.levels import fit

# lgpio times each edge itself, to the microsecond: a faster wave would cost steps and CPU.
FREQUENCY = 400


class GpioCandles:
    def __init__(self, pins: Sequence[int]) -> None:
        self._pins = pins
        self._leds: list[PWMOutputDevice] = []

    def open(self) -> None:
        for pin in self._pins:
            self._leds.append(gpio.claim(PWMOutputDevice, pin, frequency=FREQUENCY))

    def show(self, levels: Sequence[float]) -> None:
        chip = gpio.lgpio_chip()
        fitted = fit(levels, len(self._pins))
        for pin, led, level in zip(self._pins, self._leds, fitted, strict=True):
            with gpio.blaming(pin):
                if chip is None:
                    led.value = level
                else:
                    import lgpio

                    # gpiozero would cut the duty to a whole percent, and a dim flame would step.
                    lgpio.tx_pwm(chip, pin, FREQUENCY, 100 * level)

    def close(self) -> None:
        gpio.release(self._leds)
