# The reference box, for WireViz. docs/building.md has the command that draws it.

metadata:
  title: eerie-box reference wiring

options:
  fontname: sans-serif

connectors:
  Pi:
    type: 40-pin header
    pins: [17, 6, 8, 10, 1, 9, 3, 5, 11, 14, 13, 20, 15, 25, 16, 30]
    pinlabels:
      [3V3, GND, GPIO14, GPIO15, 3V3, GND, GPIO2, GPIO3,
       GPIO17, GND, GPIO27, GND, GPIO22, GND, GPIO23, GND]
    show_pincount: false
    notes: Numbers are header pins
  PN532:
    pins: [VCC, GND, RXD, TXD]
    show_pincount: false
    notes: Switches set to HSU
  Breadboard:
    pins: [row 1, row 2, row 3, row 4]
    show_pincount: false
    notes: Five joined holes to a row
  PCA9685:
    type: address 0x40
    pins: [VCC, GND, SDA, SCL, PWM0, GND0, PWM1, GND1, PWM2, GND2, PWM3, GND3]
    show_pincount: false
    notes: |-
      No jumper bridged
      Leave V+ and OE unconnected
  Left counter:
    type: HT16K33, address 0x71
    pins: [VCC, GND, SDA, SCL]
    show_pincount: false
    notes: Bridge A0
  Right counter:
    type: HT16K33, address 0x72
    pins: [VCC, GND, SDA, SCL]
    show_pincount: false
    notes: Bridge A1
  Candles:
    pins: &legs
      [flame long, flame short, second long, second short,
       third long, third short, fourth long, fourth short]
    show_pincount: false
    notes: |-
      Each LED has a long leg and a short
      Add 220 Ω each if the board has none
  Buttons:
    pins: &buttons
      [d10, d10 ground, resolve, resolve ground, spirit, spirit ground, back, back ground]
    show_pincount: false
    notes: Either way round

cables:
  Serial:
    colors: [RD, BK, GN, WH]
    <<: &plain {show_wirecount: false, show_wirenumbers: false}
  I2C: &i2c {colors: [RD, BK, BU, YE], <<: *plain}
  I2C to candles: *i2c
  I2C to left: *i2c
  I2C to right: *i2c
  Candle leads: {colors: [OG, BK, YE, BK, WH, BK, GY, BK], <<: *plain}
  Button leads: {colors: [VT, BK, GN, BK, BU, BK, BN, BK], <<: *plain}

connections:
  - - Pi: [17, 6, 8, 10]
    - Serial: [1-4]
    - PN532: [VCC, GND, RXD, TXD]
  - - Pi: [1, 9, 3, 5]
    - I2C: [1-4]
    - Breadboard: &rows [row 1, row 2, row 3, row 4]
  - - Breadboard: *rows
    - I2C to left: [1-4]
    - Left counter: [VCC, GND, SDA, SCL]
  - - Breadboard: *rows
    - I2C to right: [1-4]
    - Right counter: [VCC, GND, SDA, SCL]
  - - Breadboard: *rows
    - I2C to candles: [1-4]
    - PCA9685: [VCC, GND, SDA, SCL]
  - - PCA9685: [PWM0, GND0, PWM1, GND1, PWM2, GND2, PWM3, GND3]
    - Candle leads: [1-8]
    - Candles: *legs
  - - Pi: [11, 14, 13, 20, 15, 25, 16, 30]
    - Button leads: [1-8]
    - Buttons: *buttons
