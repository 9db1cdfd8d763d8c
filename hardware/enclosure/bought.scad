// The parts that you buy: their sizes, their places, and a stand-in for each.
// docs/case.md gives the source of every size, and says which have none.

pcb = 1.6;
plug = 23; // a header's base, a Dupont plug, and the bend of its wire
tape = 2;  // foam, which keeps a reader's solder off the bed

zero = [65, 30];
pi = [85, 56];
pico = [51, 21];
pca9685 = [25.4, 62.3];
breadboard = [36.5, 10, 48]; // on end
speaker = [32, 84, 43];
switch = [12, 12, 7.3];
switch_body = 4;

// The antenna is the square at the front end.
reader = build == "laptop" ? [40, 60] : [40.4, 42.7];
antenna = min(reader.y, 42.7);

// The block of digits; its board; how far the board's middle is to the left of the block's.
displays = entry([
    ["reference", [[50.3, 19, 8], [50.1, 26.7], 0]],
    ["cheapest", [[30.2, 14, 7.2], [42, 24], 0]],
    ["laptop", [[60.4, 14, 7.2], [82.4, 15], 2]],
], build);
digits = displays[0];
display_xs = entry([["reference", [-31, 31]], ["cheapest", [-34, 34]], ["laptop", [0]]], build);

// A Pi lies with its power socket to the back. These are the corners by its SD card and socket.
zero_corner = [26, depth - 50];
pi_corner = [45, depth - 32];
lead_x = pi_corner.x - 11.2; // straight behind the socket that has least room
pico_at = [lead_x, depth - 68];
pca9685_at = [-width / 2 + 14, 75];
speaker_at = [width / 2 - 2 - speaker.x / 2, depth - 52];

function four(centre, pitch) =
    [for (x = [-1, 1], y = [-1, 1]) centre + [x * pitch.x, y * pitch.y] / 2];
zero_holes = four(zero_corner - [32.5, 15], [58, 23]);
pi_holes = four(pi_corner - [32.5, 28], [58, 49]);
pca9685_holes = four(pca9685_at, [19.05, 55.88]);
// Its other two holes are too near its socket for a spacer; the lead's tie holds that end.
pico_holes = [for (x = [-5.7, 5.7]) pico_at + [x, -23.5]];

function spacer_places() = build == "laptop"
    ? [for (p = pico_holes, z = [0, t]) [p.x, p.y, z]]
    : [for (p = [each full_size_pi ? pi_holes : zero_holes,
                 if (build == "reference") each pca9685_holes]) [p.x, p.y, 0]];

// A stand-in is boxes and rods: the part's name, the shape, its place and its size.
// Each stands on its place, centred in x and y.
function box(name, place, at, size) = [name, "box", place * move(at), size];
function rod(name, place, at, d, h) = [name, "rod", place * move(at), [d, d, h]];

function reader_stand_in() =
    let (m = move([0, card_y, height - t - tape - pcb]), header = build == "laptop"
        ? [[0, reader.y - antenna / 2 - 2, -plug], [20.4, 2.6, plug]]
        : [[0, -antenna / 2 + 6.4, -plug], [10.2, 2.6, plug]]) [
        box("antenna", m, [0, 0, 0], [reader.x, antenna, pcb]),
        box("reader", m, [0, (reader.y - antenna) / 2, -4], [reader.x, reader.y, 4]),
        box("reader", m, header[0], header[1]),
    ];

function counter_stand_in(x) =
    let (name = str("counter at ", x), board = displays[1],
         m = on_slope * move([x, counter_y, t - digits.z])) [
        box(name, m, [0, 0, 0], digits),
        box(name, m, [-displays[2], 0, -pcb - 3], [board.x, board.y, pcb + 3]),
        // The small modules come with straight or angled pins, so there is room for both.
        if (build == "reference") box(name, m, [0, 11.4, -pcb - plug], [10.2, 2.6, plug])
        else let (end = board.x / 2 - 3 - displays[2]) each [
            box(name, m, [end, 0, -pcb - plug], [6, 12.8, plug]),
            box(name, m, [end + plug / 2, 0, -pcb - 4], [plug, 12.8, 8]),
        ],
    ];

function switch_stand_in(i) =
    let (name = str("switch ", buttons[i]), m = on_slope * move([button_x(i), button_y, -3 * t])) [
        box(name, m, [0, 0, 0], [switch.x, switch.y, switch_body]),
        rod(name, m, [0, 0, 0], 7, switch.z),
        for (y = [-4.5, 4.5]) rod(name, m, [0, y, -1.5], 1.6, 2),
        for (p = four([0, 0], [12.5, 5])) rod(name, m, [p.x, p.y, -12], 2.4, 14),
    ];

function led_stand_in(i) = let (name = str("LED ", i), m = on_candle(i, flame_seat(i))) [
    rod(name, m, [0, 0, 0], 5, 7.7),
    rod(name, m, [0, 0, -1], 5.8, 1),
    box(name, m, [0, 0, -flame_seat(i) - 20], [5.1, 2.6, flame_seat(i) + 19]),
];

function pi_stand_in() =
    let (size = full_size_pi ? pi : zero,
         corner = full_size_pi ? pi_corner : zero_corner,
         m = move([corner.x, corner.y, t]) * turn(180)) [
        box("Pi", m, [size.x / 2, size.y / 2, 0], [size.x, size.y, 5]),
        box("Pi", m, [32.5, size.y - 3.5, pcb], [51, 5.1, plug]),
        box("Pi", m, [4, full_size_pi ? 28 : 16.7, full_size_pi ? -2 : pcb], [14, 12, 2]),
        if (full_size_pi) each [
            box("Pi", m, [76.5, 28, pcb], [22, 53, 16]),
            box("leads", m, [87.5 + 18, 28, pcb], [36, 18, 16]),
            box("leads", m, [11.2, -25, -1], [12, 50, 8]),
        ] else for (x = [41.4, 54]) box("leads", m, [x, -22.5, -1], [12, 45, 8]),
    ];

function pico_stand_in() = let (m = move([pico_at.x, pico_at.y, 2 * t])) [
    box("Pico", m, [0, 0, 0], [pico.y, pico.x, 1]),
    for (x = [-8.9, 8.9]) box("Pico", m, [x, 0, 1], [2.6, pico.x, plug]),
    box("Pico", m, [0, 0, -4.5], [6, pico.x, 4.5]),
    box("leads", m, [0, pico.x / 2 + 26, -5.3], [12, 50, 8]),
];

function pca9685_stand_in() = let (m = move([pca9685_at.x, pca9685_at.y, t])) [
    box("PCA9685", m, [0, 0, 0], [pca9685.x, pca9685.y, 13]),
    for (y = [-20.3, 20.3]) box("PCA9685", m, [sign(y) * 8.9, y, pcb], [7.7, 10.2, plug]),
    box("PCA9685", m, [0, pca9685.y / 2 - 2, pcb], [15.3, 2.6, plug]),
    box("PCA9685", m, [0, -pca9685.y / 2 - 10, pcb], [15.3, 20, 4]),
];

function stand_ins() = let (here = move([0, 0, 0])) [
    each reader_stand_in(),
    for (x = display_xs) each counter_stand_in(x),
    for (i = [0:3]) each concat(switch_stand_in(i), led_stand_in(i)),
    for (x = bar_screws) let (m = on_slope * move([x, button_y, 0])) each [
        rod("screws", m, [0, 0, t - 20], 3, 20),
        rod("screws", m, [0, 0, t], 5.6, 1.8),
        rod("screws", m, [0, 0, -4 * t - 2.4], 6.4, 2.4),
    ],
    box("card", here, [0, card_y, height], [card.x, card.y, 0.5]),
    box("deck", here, [0, drawer.y / 2, t], [card.y, card.x, 10]),
    if (build == "laptop") each pico_stand_in() else each [
        each pi_stand_in(),
        box("breadboard", here, [-width / 2 + 20, depth - breadboard.y / 2, 21], breadboard),
        box("breadboard", here, [-width / 2 + 20, depth - 20, 23], [30, 20, 12]),
        box("speaker", here, [speaker_at.x, speaker_at.y, 0], speaker),
        box("speaker's lead", here, [speaker_at.x + 2, 61, 0], [28, 40, 30]),
    ],
    if (build == "reference") each pca9685_stand_in(),
];

module stand_in(s) multmatrix(s[2]) linear_extrude(s[3].z)
    if (s[1] == "box") square([s[3].x, s[3].y], center = true); else circle(d = s[3].x);
