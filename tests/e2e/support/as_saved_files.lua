-- The files of as_saved_test.lua's game. `@` stands in each name, and each reference to one, for a
-- part that a variant may rename.
local e2e = require "e2e"

local function sample(path) return e2e.read("tests/" .. path) end

local keys = e2e.path("keys")
e2e.ok { "pak", "keygen", keys }

local files = {}

files.binaries = {
  ["@.png"] = sample("lua/text/blocks.png"),
  ["@-coin/@.png"] = sample("lua/text/blocks.png"),
  ["tiles.png"] = sample("lua/map/art/tiles.png"),
  ["@.ogg"] = e2e.read("docs/examples/theme.ogg"),
  ["@-bank.xwb"] = sample("fuzz/seeds/two.xwb"),
  ["@-placed.xwb"] = sample("fuzz/seeds/two.xwb"),
  ["loose/@.bin"] = "packed",
}

files.texts = {
  ["main.lua"] = sample("e2e/support/as_saved_game.lua"),
  ["@.lua"] = "return { text = [[a\nb]], half = 0.5 }\n",
  ["@-chunk.lua"] = '#!/usr/bin/lua\nlocal x = 1.5\nreturn x, "Zoë", debug.getinfo(1).currentline\n',
  ["@_test.lua"] = [[
ghost.test.case("zwölf", function()
  print("case", 1.5, debug.getinfo(1).currentline)
end)
]],
  ["game.json"] = [[
{
  "id": "saved", "width": 64, "height": 48, "manifest": "@-list.json",
  "actions": { "jump": ["key:space"] }, "limits": { "tick_seconds": 99.5 }
}
]],
  ["@-list.json"] = [[
{ "assets": [
  { "kind": "mesh", "directory": ".", "names": ["@"] },
  { "kind": "soundtrack", "directory": ".", "names": ["@-tunes"] },
  { "kind": "sound_bank", "directory": ".", "names": ["@-bank", "@-placed"] }
] }
]],
  ["@-folders.json"] = '{\n  "version": 1,\n  "assets": ["@-coin", "@-tint"]\n}\n',
  ["@-coin/metadata.json"] = '{\n  "type": "sprite", "fps": 2.5, "textures": ["@.png"]\n}\n',
  ["@-tint/metadata.json"] = '{\n  "type": "shader", "vertex": "../@.vert", "fragment": "../@.frag"\n}\n',
  ["@-tunes.json"] = '{\n  "tracks": ["@.ogg", "@.ogg"],\n  "shuffle": true\n}\n',
  ["@-bank.json"] = '{\n  "sounds": ["first", "zwölf"]\n}\n',
  ["@-placed.json"] = '{\n  "sounds": { "coin": 1, "jump": 0 }\n}\n',
  ["@-data.json"] = '{\n  "speed": 1.25,\n  "name": "Zoë"\n}\n',
  ["@.txt"] = "one\ntwo\n",
  ["@.obj"] = "mtllib @.mtl\nv 0 0 0\nv 9.5 0 0\nv 0 9.5 0\nv 9 9 0\nusemtl red\nf 1 2 \\\n 4 3\n",
  ["@.mtl"] = "newmtl red\n  map_Kd @.png\n  Kd 1 0.5 0.25\n",
  ["@.fnt"] = sample("lua/text/blocks.fnt"):gsub("blocks", "@"),
  ["@-xml.fnt"] = sample("fuzz/seeds/xml.fnt"):gsub("blocks", "@"),
  ["@-sheet.json"] = [[
{
  "version": 1, "image": "@.png", "grid": { "width": 8, "height": 8, "columns": 2 },
  "animations": { "walk": { "frames": [1, 2], "fps": 2.5 } }
}
]],
  ["@-aseprite.json"] = [[
{
  "frames": [
    { "filename": "a", "frame": { "x": 0, "y": 0, "w": 8, "h": 8 }, "duration": 125 },
    { "filename": "b", "frame": { "x": 8, "y": 0, "w": 8, "h": 8 }, "duration": 250 }
  ],
  "meta": { "image": "@.png", "frameTags": [{ "name": "größe", "from": 0, "to": 1 }] }
}
]],
  ["@-packer.json"] = [[
{
  "frames": {
    "größe": { "frame": { "x": 8, "y": 0, "w": 6, "h": 8 }, "pivot": { "x": 0.25, "y": 0.5 } }
  },
  "meta": { "image": "@.png", "scale": "1" }
}
]],
  ["@.particles"] = '{\n  "burst": 9, "speed": [40.5, 90.5], "lifetime": 1.5\n}\n',
  ["@.glsl"] = [[
#define HALF 0.5
uniform float gain;
vec4 fragment(vec4 color, vec2 uv) {
  return vec4(HALF * gain, 0.25, 0.0, 1.0);
}
]],
  ["@.vert"] = [[
#define SHIFT 10.0
varying float green;
vec3 vertex(vec3 position, vec2 uv) {
  green = 0.6;
  return position + vec3(0.0, SHIFT, 0.0);
}
]],
  ["@.frag"] = [[
#define COUNT 2
uniform float gains[COUNT];
varying float green;
vec4 fragment(vec4 color, vec2 uv) {
  return vec4(0.2, green, gains[1], 1.0);
}
]],
  ["@-whole.vert"] = [[
#version 330 core
layout (location = 0) in vec3 position;
uniform mat4 projection;
out float blue;
void main() {
  blue = 0.8;
  gl_Position = projection * vec4(position + vec3(0.0, 20.0, 0.0), 1.0);
}
]],
  ["@-whole.frag"] = [[
#version 330 core
#define RED \
  0.4
in float blue;
out vec4 color;
void main() {
  color = vec4(RED, 0.0, blue, 1.0);
}
]],
  ["@-base64.tmx"] = [[
<map orientation="orthogonal" width="2" height="2" tilewidth="8" tileheight="8">
  <tileset firstgid="1" source="@.tsx"/>
  <layer name="a" width="2" height="2"><data encoding="base64">
    AQAAAAIAAAAA
    AAAAAgAAAA==
  </data></layer>
</map>
]],
  ["@.tmx"] = [[
<?xml version="1.0" encoding="UTF-8"?>
<map orientation="orthogonal" width="2" height="2" tilewidth="8" tileheight="8">
  <tileset firstgid="1" source="@.tsx"/>
  <layer name="a" width="2" height="2"><data encoding="csv">
1,0,
0,2
</data></layer>
  <objectgroup><object id="1" template="@.tx" x="1.5" y="2"/></objectgroup>
</map>
]],
  ["@.tsx"] = [[
<tileset tilewidth="8" tileheight="8" tilecount="2" columns="2">
  <image source="@.png" width="16" height="8"/>
</tileset>
]],
  ["@.tx"] = '<template>\n  <object name="oak" width="2.5"/>\n</template>\n',
  ["@.tmj"] = [[
{
  "orientation": "orthogonal", "width": 2, "height": 1, "tilewidth": 8, "tileheight": 8,
  "tilesets": [{ "firstgid": 1, "source": "@.tsx" }],
  "layers": [{ "type": "tilelayer", "width": 2, "height": 1, "opacity": 0.5, "data": [2, 1] }]
}
]],
  ["@-map.json"] = [[
{
  "orientation": "orthogonal", "width": 2, "height": 1, "tilewidth": 8, "tileheight": 8,
  "tilesets": [{ "firstgid": 1, "source": "@.tsj" }],
  "layers": [
    { "type": "tilelayer", "width": 2, "height": 1, "data": [1, 2] },
    { "type": "objectgroup", "objects": [{ "id": 1, "template": "@.tj", "x": 3.5, "y": 2 }] }
  ]
}
]],
  ["@.tsj"] = [[
{
  "tilewidth": 8, "tileheight": 8, "tilecount": 2, "columns": 2,
  "image": "@.png", "imagewidth": 16, "imageheight": 8,
  "tiles": [{ "id": 1, "properties": [{ "name": "weight", "type": "float", "value": 0.25 }] }]
}
]],
  ["@.tj"] = '{\n  "type": "template",\n  "object": { "name": "Föhre", "width": 4.5 }\n}\n',
  ["@.ldtk"] = sample("lua/map/maps/cave.ldtk"):gsub("%.%./art/tiles%.png", "tiles.png")
    :gsub("depths%.ldtkl", "@.ldtkl"),
  ["@.ldtkl"] = sample("lua/map/maps/depths.ldtkl"),
  ["@-paks.json"] = [[
{
  "paks": [{ "out": "@.pak", "root": "loose", "files": ["@.bin"], "sign": "@.key" }]
}
]],
  ["@.key"] = e2e.read(keys .. ".key"),
  ["@.pub"] = e2e.read(keys .. ".pub"),
  -- Three are for Linux. Without a last comma, the platform's name meets the end of the line.
  ["@-pads.txt"] = [[
03000000aaaa0000bbbb000000000000,First Pad,a:b0,b:b1,platform:Linux,
# Pads
03000000aaaa0000cccc000000000000,Other,a:b0,b:b1,platform:Windows,
03000000aaaa0000dddd000000000000,Zoë,a:b0,b:b1,platform:Linux
03000000aaaa0000eeee000000000000,Last,a:b0,b:b1,platform:Linux
]],
  ["@-moves.txt"] = "# Moves\n1 jump 0.75\n2 mouse:x 10.5\n",
  ["saves/input-bindings.json"] = sample("samples/input/bindings-1.json"),
}

return files
