# The reference box, for WireViz. docs/building.md has the command that draws it.

metadata:
  title: eerie-box reference wiring

options:
  fontname: sans-serif

connectors:
  Pi:
    type: 40-pin header
    pins: [17, 6, 8, 10, 1, 9, 3, 5, 11, 13, 15, 16, 14]
    pinlabels:
      [3V3, GND, GPIO14, GPIO15, 3V3, GND, GPIO2, GPIO3, GPIO17, GPIO27, GPIO22, GPIO23, GND]
    show_pincount: false
    notes: Numbers are header pins
  PN532:
    pins: [VCC, GND, RXD, TXD]
    show_pincount: false
    notes: Switches set to HSU
  PCA9685:
    type: address 0x40
    pins: [VCC, GND, SDA, SCL, PWM0, PWM1, PWM2, PWM3, PWM GND]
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
    pins: [flame, second, third, fourth, cathodes]
    show_pincount: false
    notes: |-
      Long legs to PWM0 to PWM3
      Add 220 Ω each if the board has none
  Buttons:
    pins: [d10, resolve, spirit, back, common]
    show_pincount: false
    notes: Each joins its pin to common

cables:
  Serial:
    colors: [RD, BK, GN, WH]
    <<: &plain {show_wirecount: false, show_wirenumbers: false}
  I2C: &i2c {colors: [RD, BK, BU, YE], <<: *plain}
  I2C to left: *i2c
  I2C to right: *i2c
  Candle leads: {colors: [OG, YE, WH, GY, BK], <<: *plain}
  Button leads: {colors: [VT, GN, BU, BN, BK], <<: *plain}

connections:
  - - Pi: [17, 6, 8, 10]
    - Serial: [1-4]
    - PN532: [VCC, GND, RXD, TXD]
  - - Pi: [1, 9, 3, 5]
    - I2C: [1-4]
    - PCA9685: [VCC, GND, SDA, SCL]
    - I2C to left: [1-4]
    - Left counter: [VCC, GND, SDA, SCL]
  - - PCA9685: [VCC, GND, SDA, SCL]
    - I2C to right: [1-4]
    - Right counter: [VCC, GND, SDA, SCL]
  - - PCA9685: [PWM0, PWM1, PWM2, PWM3, PWM GND]
    - Candle leads: [1-5]
    - Candles: [flame, second, third, fourth, cathodes]
  - - Pi: [11, 13, 15, 16, 14]
    - Button leads: [1-5]
    - Buttons: [d10, resolve, spirit, back, common]
