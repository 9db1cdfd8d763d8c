"""A stand-in for the lgpio module, under gpiozero's real `LGPIOFactory`."""

from types import SimpleNamespace


class LgpioError(Exception):
    pass


class Lgpio:
    """`others` maps each line that something else holds to the label it gave the kernel."""

    error = LgpioError
    SET_PULL_UP, SET_PULL_DOWN, SET_PULL_NONE = 32, 64, 128
    RISING_EDGE, FALLING_EDGE, BOTH_EDGES = 1, 2, 3
    OUTPUT = 2

    def __init__(self):
        self.may_open = True
        self.others = {}
        self.debounce = {}
        self._modes = {}
        self._levels = {}
        self._pulses = {}
        self._callbacks = {}

    def light(self, line):
        if not self._modes.get(line, 0) & self.OUTPUT:
            return 0.0
        return self._pulses.get(line, self._levels[line])

    def edge(self, line, level):
        self._levels[line] = level
        if callback := self._callbacks.get(line):
            callback(0, line, level, 0)

    def gpiochip_open(self, chip):
        if not self.may_open:
            raise LgpioError("'can not open gpiochip'")
        return 7

    def gpiochip_close(self, handle):
        self._modes.clear()

    def gpio_get_line_info(self, handle, line):
        return [0, line, 1, f"GPIO{line}", self.others.get(line, "")]

    def gpio_claim_input(self, handle, line, flags=0):
        self._claim(line, flags, int(bool(flags & self.SET_PULL_UP)))

    def gpio_claim_output(self, handle, line):
        self._claim(line, self.OUTPUT, 0)

    def gpio_claim_alert(self, handle, line, edges, flags):
        self.gpio_claim_input(handle, line, flags)

    def gpio_free(self, handle, line):
        del self._modes[line]

    def gpio_get_mode(self, handle, line):
        return self._modes[line]

    def gpio_read(self, handle, line):
        return self._levels[line]

    def gpio_write(self, handle, line, level):
        self._levels[line] = level

    def gpio_set_debounce_micros(self, handle, line, micros):
        self.debounce[line] = micros

    def callback(self, handle, line, edges, function):
        self._callbacks[line] = function
        return SimpleNamespace(cancel=lambda: self._callbacks.pop(line))

    def tx_pwm(self, handle, line, hertz, percent):
        assert handle == 7
        if not 0 <= percent <= 100:
            raise LgpioError("'bad PWM dutycycle'")
        if hertz:
            micros = round(1e6 / hertz)
            self._pulses[line] = round(micros * percent / 100) / micros
        elif self._pulses.pop(line, None) is None:
            raise LgpioError("'bad PWM micros'")

    def _claim(self, line, mode, level):
        if line in self.others:
            raise LgpioError("'GPIO busy'")
        self._modes[line] = mode
        self._levels[line] = level
