// The camera, lights and finishes for render.py, which declares Exploded and its view, and adds the meshes.

global_settings { assumed_gamma 1 max_trace_level 3 }
#default { finish { ambient 0 diffuse 0.8 } }
#declare Ambient = (Exploded ? 0.22 : 0.02);

#macro Grain(Dark, Light)
    pigment {
        bozo turbulence 0.35 scale <70, 1.6, 1.6>
        color_map { [0.1 srgb Dark] [0.9 srgb Light] }
    }
#end
#macro Plain(Colour, Shine)
    texture {
        pigment { srgb Colour }
        finish { ambient Ambient specular Shine roughness 0.03 }
    }
#end

#declare Wood = texture {
    #if (Exploded) Grain(<0.50, 0.34, 0.21>, <0.60, 0.43, 0.28>)
    #else Grain(<0.21, 0.125, 0.08>, <0.33, 0.20, 0.12>) #end
    finish { ambient Ambient specular 0.04 roughness 0.04 }
}
#declare Brass = texture {
    pigment { srgb <0.68, 0.54, 0.28> }
    finish { ambient Ambient diffuse 0.65 brilliance 1.6 specular 0.7 roughness 0.04 metallic }
}
#declare Gilt = Plain(<0.84, 0.68, 0.38>, 0.2)
#declare Soot = Plain(<0.08, 0.05, 0.03>, 0)
#declare Red = Plain(<0.58, 0.10, 0.08>, 0.4)
#declare Flame = Plain(<0.72, 0.66, 0.56>, 0.4)
#declare Bought = Plain(<0.22, 0.48, 0.52>, 0.1)
#declare Wax = texture {
    pigment { srgb <0.93, 0.83, 0.64> }
    finish { ambient Ambient + 0.02 diffuse (Exploded ? 0.7 : 0.3) specular 0.1 roughness 0.05 }
}
#declare Burning = texture {
    pigment {
        spherical scale <12, 12, 20> translate 10 * z
        color_map { [0 rgb <1, 0.18, 0>] [0.3 rgb <1.2, 0.42, 0.03>] [0.6 rgb <2, 1, 0.35>] }
    }
    finish { emission 1 diffuse 0 }
}
#declare Glow = light_source {
    <0, 0, 13>, rgb 1.0 * <1, 0.52, 0.18> fade_distance 70 fade_power 2
    area_light 7 * x, 7 * y, 2, 2 circular orient
}

// Four characters, each a digit or a space, on a 0.56 inch display.
#macro Counter(Shown)
    #local Masks = array[10] { 63, 6, 91, 79, 102, 109, 125, 7, 127, 111 }
    #local Middles = array[7] { <0, 2>, <1, 1>, <1, -1>, <0, -2>, <-1, -1>, <-1, 1>, <0, 0> }
    union {
        box { <-25.1, -9.5, 0>, <25.1, 9.5, 8> Plain(<0.05, 0.02, 0.02>, 0.05) }
        #for (Place, 0, 3) #for (Segment, 0, 6)
            #local Digit = asc(substr(Shown, Place + 1, 1)) - 48;
            #local Mask = (Digit < 0 ? 0 : Masks[max(Digit, 0)]);
            box {
                <-2.5, -0.65, 8>, <2.5, 0.65, 8.05> rotate 90 * z * Middles[Segment].u
                translate 3.2 * <Middles[Segment].u, Middles[Segment].v, 0>
                matrix <1, 0, 0, 0.14, 1, 0, 0, 0, 1, 12.7 * (Place - 1.5), 0, 0>
                #if (mod(div(Mask, pow(2, Segment)), 2))
                    pigment { rgb <1.4, 0.07, 0.015> } finish { emission 1 diffuse 0 }
                #else Plain(<0.14, 0.05, 0.04>, 0) #end
            }
        #end #end
    }
#end

#macro Pip(X, Y, Size)
    box { <-1, -1, 0>, <1, 1, 0.6> rotate 45 * z scale <0.72 * Size, Size, 1> translate <X, Y, 0> }
#end
#declare Card = union {
    union {
        box { <-31.7, -41, 0>, <31.7, 41, 0.5> }
        box { <-28.3, -44.4, 0>, <28.3, 44.4, 0.49> }
        #for (X, -1, 1, 2) #for (Y, -1, 1, 2)
            cylinder { 0, 0.48 * z, 3.4 translate <28.3 * X, 41 * Y, 0> }
        #end #end
        Plain(<0.86, 0.80, 0.66>, 0)
    }
    union {
        #for (X, -1, 1, 2)
            #for (Y, -1, 1) Pip(12 * X, 26 * Y, 6) #end
            union {
                text { ttf "EBGaramond-Regular.ttf" "6" 0.6, 0 scale <13, 13, 1> translate <-29, 32, 0> }
                Pip(-25.8, 27, 2.4)
                rotate 90 * (X + 1) * z
            }
        #end
        Plain(<0.62, 0.09, 0.07>, 0)
    }
}

#if (Exploded)
    background { srgb <0.97, 0.95, 0.91> }
    camera { orthographic sky z right -x * Field up y * Field location Eye look_at Target }
    light_source { <100, -700, 1300>, rgb 0.75 shadowless }
    light_source { <900, -400, 300>, rgb 0.45 shadowless }
#else
    camera {
        sky z right -x * 4 / 3 up y angle 27
        location <215, -580, 350> look_at <3, 84, 68>
    }
    plane {
        z, -11
        texture {
            Grain(<0.13, 0.09, 0.065>, <0.19, 0.13, 0.09>) scale 3
            finish { specular 0.05 }
        }
    }
    // A lamp somewhere in the room, and a window.
    light_source {
        <-260, -330, 420>, rgb 1.15 * <1, 0.72, 0.45>
        spotlight point_at <0, 70, 30> radius 6 falloff 27
        area_light 90 * x, 90 * y, 5, 5 adaptive 1 circular orient
    }
    light_source {
        <600, -120, 170>, rgb <0.5, 0.36, 0.26> shadowless
        spotlight point_at <0, 80, 50> radius 8 falloff 20
    }
#end
