# The Laptop build, for WireViz. docs/bridge.md has the command that draws it.

metadata:
  title: eerie-box Laptop wiring

options:
  fontname: sans-serif

connectors:
  Pico:
    type: Pico or Pico 2
    pins: [36, 23, 21, 22, 24, 25, 26, 39, 38, 32, 29, 31,
           14, 3, 15, 8, 16, 13, 17, 18, 4, 5, 6, 7, 9, 10, 11, 12]
    pinlabels: [3V3, GND, GP16, GP17, GP18, GP19, GP20, VSYS, GND, GP27, GP22, GP26,
                GP10, GND, GP11, GND, GP12, GND, GP13, GND, GP2, GP3, GP4, GP5, GP6, GP7, GP8, GP9]
    show_pincount: false
    notes: Pin 1 is beside the USB socket
  RC522:
    pins: &reader [3.3V, GND, MISO, SDA, SCK, MOSI, RST]
    show_pincount: false
    notes: Leave IRQ unconnected
  Counters:
    type: MAX7219, eight digits
    pins: &display [VCC, GND, DIN, CS, CLK]
    show_pincount: false
    notes: Use the end marked DIN
  Candles:
    pins: &legs
      [flame long, flame short, second long, second short,
       third long, third short, fourth long, fourth short]
    show_pincount: false
    notes: 220 Ω on each long leg
  Buttons:
    pins: &buttons
      [d10, d10 ground, resolve, resolve ground, spirit, spirit ground, back, back ground]
    show_pincount: false
    notes: Either way round

cables:
  Reader leads:
    colors: [RD, BK, BU, WH, YE, GN, GY]
    <<: &plain {show_wirecount: false, show_wirenumbers: false}
  Counter leads: {colors: [RD, BK, GN, WH, YE], <<: *plain}
  Candle leads: {colors: [OG, BK, YE, BK, WH, BK, GY, BK], <<: *plain}
  Button leads: {colors: [VT, BK, GN, BK, BU, BK, BN, BK], <<: *plain}

connections:
  - - Pico: [36, 23, 21, 22, 24, 25, 26]
    - Reader leads: [1-7]
    - RC522: *reader
  - - Pico: [39, 38, 32, 29, 31]
    - Counter leads: [1-5]
    - Counters: *display
  - - Pico: [14, 3, 15, 8, 16, 13, 17, 18]
    - Candle leads: [1-8]
    - Candles: *legs
  - - Pico: [4, 5, 6, 7, 9, 10, 11, 12]
    - Button leads: [1-8]
    - Buttons: *buttons
