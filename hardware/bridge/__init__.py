"""A Raspberry Pi Pico on a USB cable, lending its pins and buses to the box's drivers."""
