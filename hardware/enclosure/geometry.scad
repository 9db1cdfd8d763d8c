// Places as matrices, so that they can be listed as well as used, and a few plain shapes.

function move(v) = [[1, 0, 0, v.x], [0, 1, 0, v.y], [0, 0, 1, v.z], [0, 0, 0, 1]];
function tilt(a) = [[1, 0, 0, 0], [0, cos(a), -sin(a), 0], [0, sin(a), cos(a), 0], [0, 0, 0, 1]];
function turn(a) = [[cos(a), -sin(a), 0, 0], [sin(a), cos(a), 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]];

function entry(table, key) = [for (row = table) if (row[0] == key) row[1]][0];
function clamp(x) = min(1, max(0, x));
function ease(x) = let (c = clamp(x)) c * c * (3 - 2 * c);

module span(from, to) translate(from) square(to - from);
module rounded(size, r) offset(r) square(size - [2 * r, 2 * r], center = true);
module both_sides() { children(); mirror([1, 0]) children(); }

// A line of width w, just inside a shape's edge.
module border(inset, w = 0.8) difference() {
    offset(delta = -inset) children();
    offset(delta = -inset - w) children();
}

// A rectangle with a bite out of each corner.
module plaque(size, r) difference() {
    square(size, center = true);
    for (x = [-1, 1], y = [-1, 1]) translate([x * size.x / 2, y * size.y / 2]) circle(r);
}

// A pointed window, standing on the origin.
module lancet(w, h) {
    spring = h - w * sin(60);
    span([-w / 2, 0], [w / 2, spring + 0.01]);
    translate([0, spring]) polygon([
        for (a = [0:10:60]) [w * cos(a) - w / 2, w * sin(a)],
        for (a = [50:-10:0]) [w / 2 - w * cos(a), w * sin(a)],
    ]);
}

module quatrefoil(d) {
    for (a = [0:90:270]) rotate(a) translate([0.27 * d, 0]) circle(d = 0.46 * d, $fn = 20);
    square(0.4 * d, center = true);
}

module diamond(w, h) polygon([[w / 2, 0], [0, h / 2], [-w / 2, 0], [0, -h / 2]]);

// A skin over rings of equally many points, each anticlockwise from above, listed up the outside.
// A tube's last ring joins its first; otherwise the first and last are closed flat.
module loft(rings, tube = false) {
    n = len(rings[0]);
    m = len(rings);
    polyhedron([for (ring = rings) each ring], [
        for (i = [0:m - (tube ? 1 : 2)], j = [0:n - 1])
            let (a = i * n, b = (i + 1) % m * n, k = (j + 1) % n)
                each [[a + j, b + j, b + k], [a + j, b + k, a + k]],
        if (!tube) each [[for (j = [0:n - 1]) j], [for (j = [1:n]) m * n - j]],
    ], convexity = 4);
}
