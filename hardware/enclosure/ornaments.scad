// The parts that can only be printed. Each stands as it prints, and overhangs 45 degrees at most.

dish_floor = 1.6;
knob_height = 10;
knob_peg = 5;
cap_brim = 1.4;
cap_play = 0.3;
cap_flange = 3 * t - switch.z - cap_play;
cap_shoulder = cap_flange + t + 2;

module ornament(name) {
    for (i = [0:3]) {
        if (name == str("candle-", i)) candle(i);
        if (name == str("cap-", buttons[i])) cap(buttons[i]);
    }
    if (name == "dish-large") dish(candles[0][2]);
    if (name == "dish-small") dish(candles[1][2]);
    if (name == "flame") flame();
    if (name == "knob") knob();
}

// Candles

// Each run of wax: its bearing, and the share of the candle that it has run down.
runs = [[-115, 0.62], [-78, 0.3], [-20, 0.45], [60, 0.7], [160, 0.35]];

function wax(i, a, z) = let (h = candles[i][3]) max([for (run = runs)
    let (off = abs((a - run[0] - 37 * i + 900) % 360 - 180) * candles[i][2] / 2 * PI / 180,
         above = z - h * (1 - run[1]),
         bead = 1 + 0.5 * (1 - ease((above - 3) / 6)))
    1.1 * bead * ease(above / 3.6) * (1 - ease(off / (2 + bead)))]);

function candle_rim(i, a) = candles[i][3] + 1.3 * sin(a + 40 * i) + 0.7 * sin(3 * a + 70 * i);
function candle_pool(i) = candles[i][3] - 2.5;
function flame_seat(i) = dish_floor + candle_pool(i) - 3;

module candle(i) {
    r = candles[i][2] / 2;
    steps = ceil(candles[i][3] / 1.8);
    bearings = [for (a = [0:6:359]) a];
    function at(a, radius, z) = [radius * cos(a), radius * sin(a), z];
    function skin(a, share, inset = 0, rise = 0) = let (z = share * candle_rim(i, a))
        at(a, r + wax(i, a, z) - inset, z + rise);
    loft([
        [for (a = bearings) at(a, r, 0)],
        for (k = [ceil(steps / 4):steps]) [for (a = bearings) skin(a, k / steps)],
        [for (a = bearings) skin(a, 1, 0.6, 0.7)],
        [for (a = bearings) at(a, r - 1.6, candle_rim(i, a) + 0.4)],
        [for (a = bearings) at(a, r - 3.2, candle_pool(i) + 0.4)],
        for (z = [candle_pool(i), 0]) [for (a = bearings) at(a, bore / 2, z)],
    ], tube = true);
}

function dish_foot(d) = d / 2 + 4;

module dish(d) let (r = d / 2 + fit, foot = dish_foot(d)) rotate_extrude($fn = 48) polygon([
    [bore / 2, 0], [foot, 0], [foot + 3.2, 3.6], [foot + 3.2, 4.4], [foot + 2.2, 4.4],
    [foot - 0.6, 2], [r + 1.8, 2], [r + 1.2, 3], [r + 1.2, 5.4], [r + 1.9, 6.4], [r + 1.2, 7.2],
    [r, 7.2], [r, dish_floor], [bore / 2, dish_floor],
]);

// The LED pushes into its foot, and its foot into the candle. [radius, height], from the
// top of the hollow, down and out, and up to the tip.
module flame() let (foot = bore / 2 - fit / 2) loft([
    for (p = [
        [0.2, 20], [2.4, 14], [3.2, 10], [2.6, 6], [2.6, 0], [foot, 0], [foot, 3], [4.6, 5],
        [5.1, 7], [5.3, 9], [5.2, 11.5], [4.8, 14], [4.1, 17], [3.2, 20], [2.3, 23], [1.4, 26],
        [0.5, 29],
    ]) [for (a = [0:15:359]) [p[0] * cos(a) + 2 * pow(clamp((p[1] - 9) / 20), 2),
                             p[0] * sin(a), p[1]]],
]);

// Face down.
module knob() rotate_extrude() polygon([
    [0, 0], [4, 0], [5.4, 1.6], [5.6, 3], [4.8, 4.4], [2.8, 6], [2.6, 7.4], [4.2, 9.4],
    [4.2, knob_height], [knob_peg / 2, knob_height], [knob_peg / 2, knob_height + t - 0.2],
    [0, knob_height + t - 0.2],
]);

// Caps: a die, a ridged shield, a dome and a low arrow. A brim keeps each behind the fascia.

// A pentagonal trapezohedron with one kite uppermost, pointing away from the player.
function d10_corners() =
    let (r = 12, apex = r, zigzag = apex * (1 - cos(36)) / (1 + cos(36)),
         lean = atan((apex + zigzag) / r))
    [for (p = [[0, 0, apex], [0, 0, -apex],
               for (k = [0:9]) [r * sin(36 * k), -r * cos(36 * k), k % 2 ? zigzag : -zigzag]])
        [p.x, p.y * cos(lean) + p.z * sin(lean), p.z * cos(lean) - p.y * sin(lean)]];

module cap_shape(name) {
    if (name == "d10") hull() polygon([for (p = d10_corners()) [p.x, p.y]]);
    if (name == "resolve") translate([0, 9.5]) mirror([0, 1]) lancet(17, 21);
    if (name == "spirit") circle(d = 19);
    if (name == "back") translate([1.5, 0]) offset(2) rotate(180) circle(9.5, $fn = 3);
}

module cap(name) {
    module slab(z, inset = 0) linear_extrude(z) offset(delta = -inset) cap_shape(name);
    linear_extrude(cap_flange) offset(delta = cap_brim, chamfer = true) cap_shape(name);
    if (name == "d10") let (top = max([for (p = d10_corners()) p.z]), z = cap_shoulder + 1)
        difference() {
            hull() for (p = d10_corners()) translate([p.x, p.y, 0])
                cylinder(r = 0.01, h = z + max(p.z, -2), $fn = 3);
            translate([0, -3.6, z + top - engraving]) linear_extrude(1) legend("10", 4.6);
        }
    if (name == "resolve") hull() {
        slab(cap_shoulder);
        translate([-0.4, -9, 0]) cube([0.8, 17, cap_shoulder + 3.5]);
    }
    if (name == "spirit") rotate_extrude() polygon([
        [0, 0], [9.5, 0], for (a = [0:15:90]) [9.5 * cos(a), cap_shoulder + 5 * sin(a)],
    ]);
    if (name == "back") hull() { slab(cap_shoulder - 0.5); slab(cap_shoulder + 0.7, 1.2); }
}
