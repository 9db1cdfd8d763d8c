#!/bin/sh
# Gives the guest a Pi's pins, an I2C bus with the reference box's three chips, and a sound card.
set -eu

modprobe gpio-sim
mountpoint -q /sys/kernel/config || mount -t configfs configfs /sys/kernel/config
chip=/sys/kernel/config/gpio-sim/pi
mkdir -p $chip/bank0
echo 54 >$chip/bank0/num_lines
echo pinctrl-bcm2711 >$chip/bank0/label
echo 1 >$chip/live

# The PC's own bus comes first, so that the stub is bus 1 as on a Pi.
modprobe i2c-i801
modprobe i2c-stub chip_addr=0x40,0x71,0x72
modprobe snd-dummy

# The one fake: gpiozero wants a Pi's revision code. This is a Pi 4B's.
{ cat /proc/cpuinfo && echo 'Revision : c03111'; } >/run/cpuinfo

mkfifo /run/replies
