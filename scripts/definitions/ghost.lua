---@meta
-- Written by `ghost api definitions`.

---What `main.lua` returns.
---@class ghost.Game
---@field init? fun() # Runs once, after the main file.
---@field update? fun(dt: number) # Runs each tick.
---@field draw? fun() # Runs each frame, and may not change the simulation.
---@field reloaded? fun(names: string[]) # Runs after edited files have been applied.
---@field error? fun(message: string, traceback: string): boolean? # True plays on.
---@field quit? fun() # Runs when the game ends.

---@class ghost
ghost = {}

---The run itself: its ticks, its time and its end.
---@class ghost.app
---@field alpha number # In `draw`, how far the frame lies from the previous tick to the latest, 0 to 1. Elsewhere 1.
---@field args string[] # What followed `--` on the command line.
---@field dt number # The seconds in this tick, as `update` was given them.
---@field headless boolean # Whether the run has no window. A replay gives what the recorded run saw.
---@field locales string[] # The player's languages, the preferred one first, as tags such as `"pt-BR"`. Empty in a headless run.
---@field paused boolean # Whether the game is paused, or its time scale is 0.
---@field seed integer # The seed of `math.random`.
---@field tick integer # 1 in the first `update`, 0 before it.
---@field tick_rate integer # Ticks a second.
---@field time number # The sum of every `dt` so far, this tick's included.
---@field time_scale number # What `dt` is multiplied by.
---@field version string # Ghost's version.
ghost.app = {}

---When `ghost.app.protect` stops a call.
---@class ghost.ProtectOptions
---@field steps? integer # A turn of a loop, a jump or a call is a step, and a call into C is 64. The default is 20 million.
---@field seconds? number # Processor time. The default is half of `limits.tick_seconds`.

---Shows the save folder in the player's file manager, on the same terms.
---@return boolean allowed
function ghost.app.open_save_folder() end

---Opens an http or https address in the player's browser. It is allowed once for each press or release by the player, within a second of it.
---@param url string
---@return boolean allowed
function ghost.app.open_url(url) end

---Calls `f(...)`, and returns true and its results. If it raises an error, runs too long or leaves a `ghost.ui` window open, returns false, the message and a traceback. Either way the pen and the canvas are as before. `f` cannot yield.
---@param f function
---@param options? ghost.ProtectOptions
---@param ... any
---@return boolean ok
---@return any ...
function ghost.app.protect(f, options, ...) end

---Ends the run after this tick, with that exit status (0).
---@param status? integer
function ghost.app.quit(status) end

---Restarts the game after this tick, in the same window.
function ghost.app.restart() end

---While paused `dt` is 0 from the next tick on. Ticks, input and sound go on.
---@param paused boolean
function ghost.app.set_paused(paused) end

---Multiplies `dt` for `update`, physics, the world, timers and tweens, from the next tick on. 0 to 100.
---@param scale number
function ghost.app.set_time_scale(scale) end

---Turns names into handles. A path loads on first use, and a bare name comes from a manifest. A handle follows its file through reloads and mounts.
---@class ghost.assets
ghost.assets = {}

---A timed run of a sheet's frames.
---@class ghost.Animation
---@field name string # Its name in the sheet.
---@field duration number # Seconds to play it once.
---@field frame_count integer # How many frames it shows when played once, those on a ping-pong's way back included.
---@field loop boolean # Whether it starts again when it ends.
---@field alive boolean # False once it has ended. Always readable.

---An asset of a kind that the game registered.
---@class ghost.Asset
---@field name string # The path it was loaded from.
---@field revision integer # Starts at 1, and rises each time the asset is reloaded.
---@field kind string # The name under which its kind was registered.
---@field value any # What the loader returned. A reload replaces it, so read it anew rather than keep it.
---@field alive boolean # False once it has ended. Always readable.

---A font at one size.
---@class ghost.Font
---@field name string # The path it was loaded from.
---@field revision integer # Starts at 1, and rises each time the asset is reloaded.
---@field size integer # In pixels.
---@field line_height number # Pixels from the top of one line to the top of the next.
---@field baseline number # Pixels from the top of a line down to where its letters stand.
---@field alive boolean # False once it has ended. Always readable.

---One picture of a sheet. It can be drawn wherever a texture can.
---@class ghost.Frame
---@field name string # Its name in the sheet.
---@field texture ghost.Texture # The image that it lies in.
---@field x number # Where it lies in the texture.
---@field y number # Where it lies in the texture.
---@field width number # As it is drawn: before any trimming or turning.
---@field height number # As it is drawn: before any trimming or turning.
---@field origin_x number # From its left. 0 if the sheet gives none.
---@field origin_y number # From its top. 0 if the sheet gives none.
---@field duration number # Seconds, unless an animation sets its own.
---@field rotated boolean # Whether the packer turned it. It draws upright.
---@field trimmed boolean # Whether the packer cut off its empty edges.
---@field alive boolean # False once it has ended. Always readable.

---A load that runs in the background. Its fields change only between ticks.
---@class ghost.Loading
---@field progress number # From 0 to 1, which it reaches when done.
---@field loaded integer # How many of its assets are decoded.
---@field total integer # How many assets it loads.
---@field done boolean # Whether it has finished, even with an error.
---@field error string? # Once done: the first asset's error, if any failed. The rest still load.
---@field alive boolean # False once it has ended. Always readable.

---A tile map: from Tiled, from LDtk, or made in code.
---@class ghost.Map
---@field name string # The path it was loaded from.
---@field revision integer # Starts at 1, and rises each time the asset is reloaded.
---@field width integer # In tiles.
---@field height integer # In tiles.
---@field tile_width integer # Of a cell, in pixels.
---@field tile_height integer # Of a cell, in pixels.
---@field pixel_width number # Of the whole map.
---@field pixel_height number # Of the whole map.
---@field orientation "orthogonal"|"isometric"|"staggered"|"hexagonal" # How its cells are arranged.
---@field infinite boolean # Whether tiles may lie outside its width and height.
---@field layers string[] # The names of its layers from back to front, with groups flattened. Layers that share a name are listed as `"group/name"`.
---@field properties table<string, any> # Its custom properties, or an LDtk level's fields.
---@field background number[] # The editor's background as red, green, blue and alpha. Drawing the map does not paint it.
---@field level string? # Which level of an LDtk project or a Tiled world it is.
---@field levels string[] # The names of the levels of its project or world.
---@field world_x number # Where a level lies in its world.
---@field world_y number # Where a level lies in its world.
---@field alive boolean # False once it has ended. Always readable.

---A 3D model with its materials.
---@class ghost.Mesh
---@field name string # The path it was loaded from.
---@field revision integer # Starts at 1, and rises each time the asset is reloaded.
---@field triangle_count integer # A face with n corners counts as n - 2.
---@field vertex_count integer # As drawn: a point counts once for each normal and texture coordinate that it has.
---@field material_count integer # How many materials its faces use.
---@field alive boolean # False once it has ended. Always readable.

---Audio that is decoded as it plays.
---@class ghost.Music
---@field name string # The path it was loaded from.
---@field revision integer # Starts at 1, and rises each time the asset is reloaded.
---@field duration number # Seconds, at a pitch of 1.
---@field rate integer # Frames a second.
---@field channels integer # How many the file has.
---@field alive boolean # False once it has ended. Always readable.

---An emitter's settings, from a file that reloads.
---@class ghost.ParticleEffect
---@field name string # The path it was loaded from.
---@field revision integer # Starts at 1, and rises each time the asset is reloaded.
---@field alive boolean # False once it has ended. Always readable.

---A GLSL shader.
---@class ghost.Shader
---@field name string # The path it was loaded from.
---@field revision integer # Starts at 1, and rises each time the asset is reloaded.
---@field alive boolean # False once it has ended. Always readable.

---Named frames and animations.
---@class ghost.Sheet
---@field name string # The path it was loaded from.
---@field revision integer # Starts at 1, and rises each time the asset is reloaded.
---@field texture ghost.Texture # The image that its first frame lies in.
---@field frame_count integer # How many frames it has.
---@field animation_count integer # How many animations it has.
---@field slice_count integer # How many slices it has.
---@field alive boolean # False once it has ended. Always readable.

---Audio that is decoded whole.
---@class ghost.Sound
---@field name string # The path it was loaded from.
---@field revision integer # Starts at 1, and rises each time the asset is reloaded.
---@field duration number # Seconds, at a pitch of 1.
---@field rate integer # Frames a second.
---@field channels integer # How many the file has.
---@field frames integer # Samples in each channel.
---@field alive boolean # False once it has ended. Always readable.

---Many sounds, loaded together.
---@class ghost.SoundBank
---@field name string # The path it was loaded from.
---@field revision integer # Starts at 1, and rises each time the asset is reloaded.
---@field sound_count integer # How many sounds it has.
---@field alive boolean # False once it has ended. Always readable.

---A list of music to play in turn.
---@class ghost.Soundtrack
---@field name string # The path it was loaded from.
---@field revision integer # Starts at 1, and rises each time the asset is reloaded.
---@field track_count integer # How many tracks it has.
---@field alive boolean # False once it has ended. Always readable.

---An image, from a file or made by the game.
---@class ghost.Texture
---@field name string # The path it was loaded from.
---@field revision integer # Starts at 1, and rises each time the asset is reloaded.
---@field width integer # In pixels.
---@field height integer # In pixels.
---@field alive boolean # False once it has ended. Always readable.

---The bytes that decoded assets take. Copies on the GPU are not counted.
---@class ghost.AssetMemory
---@field bytes integer # In all.
---@field count integer # How many assets are loaded.
---@field kinds table<string, integer> # Bytes by kind.
---@field scopes table<string, table<string, integer>> # Bytes by scope and then by kind. Assets made by the game are in the scope `made`.

---Which of the fonts in a file to load.
---@class ghost.FontOptions
---@field face? integer # Of a collection (`.ttc`), from 1.
---@field weight? integer # Of a variable font: 400 is regular, and 700 bold.

---How a font is to look. What is left out stays as it is in `font`.
---@class ghost.FontStyle
---@field font? ghost.Font # The font to start from. Default: the built-in one.
---@field fallbacks? ghost.Font[] # Up to 8 fonts, asked in turn for characters it lacks.
---@field outline? number # The thickness of an outline in pixels, up to 32.
---@field outline_color? number[] # Red, green, blue and optional alpha. Default: black.
---@field smooth? boolean # False gives hard pixels, which stay hard when magnified.
---@field line_height? number # Pixels from one line to the next.
---@field spacing? number # Pixels to add after each character. It may be negative.
---@field features? string # OpenType features to switch on or off: `"tnum, -liga, ss01"`.
---@field language? string # A tag such as `"sr"`, for the font's local forms of letters.

---How a manifest finds the files of a game's own kind.
---@class ghost.KindOptions
---@field extensions? string[] # Tried in turn after each name, such as `{ ".lvl" }`. Without it, any extension matches.

---How a manifest or a pak is loaded.
---@class ghost.LoadOptions
---@field background? boolean # Return at once, with a `ghost.Loading` that shows the progress.

---A layer of a map, including what it inherits from its groups.
---@class ghost.MapLayerInfo
---@field name string # As in `layers`.
---@field kind "tiles"|"values"|"objects"|"image" # `values` is LDtk's IntGrid.
---@field type string # Its class in Tiled.
---@field group? string # The name of the group that it is in.
---@field visible boolean # Whether drawing the whole map draws it.
---@field tint number[] # Red, green and blue, then its opacity.
---@field blend string # Its blend mode in Tiled, such as `"normal"` or `"multiply"`.
---@field offset_x number # In pixels.
---@field offset_y number # In pixels.
---@field parallax_x number # 1 moves with the map, and 0 stays with the view.
---@field parallax_y number # 1 moves with the map, and 0 stays with the view.
---@field tile_width integer # Of its cells. LDtk's layers may differ from one another.
---@field tile_height integer # Of its cells.
---@field x integer # The first column that has a tile.
---@field y integer # The first row that has a tile.
---@field width integer # Columns from the first that has a tile to the last.
---@field height integer # Rows from the first that has a tile to the last.
---@field image? ghost.Texture # The picture of an image layer.
---@field properties table<string, any> # Its own, then its class's, then its groups'.

---A layer of a map that is made in code.
---@class ghost.MapLayerOptions
---@field name string # What to call it.
---@field tiles? integer[] # An id for each cell, row after row. 0 is no tile.

---An object of a Tiled map, or an entity of an LDtk level. Lengths are in pixels.
---@class ghost.MapObject
---@field id integer # Unique in the map. Tiled's object properties hold it.
---@field iid? string # LDtk's id, which its entity references hold.
---@field name string # It may be empty.
---@field type string # Tiled's class or type, or the identifier of LDtk's entity.
---@field layer? string # The name of its layer.
---@field shape "rectangle"|"ellipse"|"capsule"|"point"|"polygon"|"polyline"|"tile"|"text" # What it is.
---@field x number # Of its pivot, from the map's top left, with its layer's offset.
---@field y number # Of its pivot, from the map's top left, with its layer's offset.
---@field width number # 0 for a point, a polygon or a polyline.
---@field height number # 0 for a point, a polygon or a polyline.
---@field pivot_x number # Where `x` is across it, from 0 at its left to 1 at its right.
---@field pivot_y number # Where `y` is down it: 1 for most tile objects, 0 for shapes.
---@field angle number # Radians, about its pivot.
---@field visible boolean # As in the editor.
---@field opacity number # From 0 to 1.
---@field points? number[] # `{x1, y1, x2, y2, ...}` from `x`, `y`, before `angle` turns them.
---@field tile? integer # The id of a tile object's tile.
---@field flip_x? boolean # Of a tile object.
---@field flip_y? boolean # Of a tile object.
---@field text? string # Of a text object.
---@field properties table<string, any> # Its own, then its template's, then its tile's, then its class's.

---A map that is made in code.
---@class ghost.MapOptions
---@field width integer # In tiles.
---@field height integer # In tiles.
---@field tile_width integer # In pixels.
---@field tile_height? integer # Default: the same as `tile_width`.
---@field tileset? ghost.Texture # A grid of tiles, whose ids count from 1 along its rows.
---@field margin? integer # Pixels around the tileset's grid.
---@field spacing? integer # Pixels between the tileset's tiles.
---@field layers? (string|ghost.MapLayerOptions)[] # From back to front. A name gives an empty layer. Default: one called `"tiles"`.
---@field orientation? "orthogonal"|"isometric"|"staggered"|"hexagonal" # Default: orthogonal. The last two shift their odd rows.
---@field hex_side? integer # The length of a hexagon's upright sides. Default: half a tile.

---A named rectangle of an Aseprite file, in pixels.
---@class ghost.Slice
---@field name string # Its name in the file.
---@field x number # From the left of the sprite.
---@field y number # From the top of the sprite.
---@field width number # Its width.
---@field height number # Its height.
---@field pivot_x number # From its own left. 0 if it has no pivot.
---@field pivot_y number # From its own top. 0 if it has no pivot.
---@field center? number[] # A nine-slice's middle, within it: x, y, width and height.

---A sound to make.
---@class ghost.SoundOptions
---@field samples number[] # From -1 to 1. In stereo, left and right interleaved.
---@field rate? integer # Frames a second. The default is 48000.
---@field channels? integer # 1, the default, or 2.

---What `ghost.assets.new_texture` makes.
---@class ghost.TextureOptions
---@field width integer # In pixels.
---@field height integer # In pixels.
---@field pixels? string # Red, green, blue and alpha bytes for each pixel, top row first. Without it the texture is transparent.

---What a map's tileset says about one tile.
---@class ghost.TileInfo
---@field tileset string # Its tileset's name.
---@field local_id integer # Its number in that tileset, from 0, as the editor shows it.
---@field type string # Its class or type in Tiled.
---@field texture? ghost.Texture # What its picture is part of.
---@field x integer # Of its picture in the texture.
---@field y integer # Of its picture in the texture.
---@field width integer # In pixels.
---@field height integer # In pixels.
---@field animated boolean # Whether it has a tile animation.
---@field shapes ghost.MapObject[] # Its collision shapes, from its top left.
---@field properties table<string, any> # Its custom properties.

---An animation or Aseprite tag by its name, or its index from 1.
---@param sheet ghost.Sheet
---@param name string|integer
---@return ghost.Animation animation
function ghost.assets.animation(sheet, name) end

---One of a bank's sounds, by its name or its index from 1.
---@param bank ghost.SoundBank
---@param which string|integer
---@return ghost.Sound sound
function ghost.assets.bank_sound(bank, which) end

---Gives the cell that holds a point, measured in pixels from the map's top left. With a layer, uses its offset and cell size.
---@param map ghost.Map
---@param x number
---@param y number
---@param layer? string|integer
---@return integer column
---@return integer row
function ghost.assets.cell_at(map, x, y, layer) end

---Gives the middle of a cell, in pixels from the map's top left. With a layer, uses its offset and cell size.
---@param map ghost.Map
---@param column integer
---@param row integer
---@param layer? string|integer
---@return number x
---@return number y
function ghost.assets.cell_center(map, column, row, layer) end

---Red, green, blue and alpha from 0 to 1 for each pixel, top row first, in one flat list. With `list`, refills that.
---@param texture ghost.Texture
---@param list? number[]
---@return number[] colors
---@return integer count
function ghost.assets.colors(texture, list) end

---A new list of a spreadsheet's rows, each a table of strings by the names in its header.
---@param name string
---@return table<string, string>[] rows
function ghost.assets.csv(name) end

---Loads a TrueType, OpenType, WOFF, BMFont or sprite font at a size in pixels. The names `"sans"` and `"mono"` give the built-in fonts. Without a size, a bitmap font has its own and any other has 16.
---@param name string
---@param size? integer
---@param options? ghost.FontOptions
---@return ghost.Font font
function ghost.assets.font(name, size, options) end

---A frame by its name, or its index from 1. The handle follows that name when the sheet reloads.
---@param sheet ghost.Sheet
---@param name string|integer
---@return ghost.Frame frame
function ghost.assets.frame(sheet, name) end

---The frame that shows this long after the start. One that does not loop stays at its last.
---@param animation ghost.Animation
---@param seconds number
---@return ghost.Frame frame
function ghost.assets.frame_at(animation, seconds) end

---Frees an asset that the game made in memory. One from a file is freed by unmounting its pak; of a map from a file, this frees the changes, as `reset_map` does.
---@param asset ghost.Texture|ghost.Sound|ghost.Map|ghost.Shader|ghost.Font
function ghost.assets.free(asset) end

---The asset of a registered kind with this path or bare name.
---@param kind string
---@param name string
---@return ghost.Asset asset
function ghost.assets.get(kind, name) end

---Whether a file has this path, or an asset that can be loaded has this bare name.
---@param name string
---@return boolean found
function ghost.assets.has(name) end

---A new copy of what a JSON file holds. `null` becomes nil, and a number written without a point or an exponent becomes an integer.
---@param name string
---@return any value
function ghost.assets.json(name) end

---The languages that the files in the `locale` folder hold, sorted.
---@return string[] tags
function ghost.assets.languages() end

---A sheet of just one layer or group of an Aseprite file, even a hidden one. Its frames lie in its texture as they do in the whole sheet's. `"group/name"` picks among layers of one name.
---@param sheet ghost.Sheet
---@param name string
---@return ghost.Sheet layer
function ghost.assets.layer(sheet, name) end

---Describes a layer in a new table.
---@param map ghost.Map
---@param layer string|integer
---@return ghost.MapLayerInfo info
function ghost.assets.layer_info(map, layer) end

---A new list of a text file's lines, without the blanks at their ends, and without empty lines.
---@param name string
---@return string[] lines
function ghost.assets.lines(name) end

---Loads all that a manifest lists, and gives each asset its bare name. A missing file is an error at once, also in the background.
---@param name string
---@param options? ghost.LoadOptions
---@return ghost.Loading? loading
function ghost.assets.load_manifest(name, options) end

---Loads a Tiled map, or a level of an LDtk project or a Tiled world: the first, unless `level` gives another's name, its `levelIid` or its index from 1.
---@param name string
---@param level? string|integer
---@return ghost.Map map
function ghost.assets.map(name, level) end

---A new table of the memory that assets take, by scope and by kind.
---@return ghost.AssetMemory memory
function ghost.assets.memory() end

---The mesh with this path or bare name: an OBJ file, with its MTL files and their textures.
---@param name string
---@return ghost.Mesh mesh
function ghost.assets.mesh(name) end

---The lowest and highest corners of the box around a mesh, in the file's own units.
---@param mesh ghost.Mesh
---@return number x1
---@return number y1
---@return number z1
---@return number x2
---@return number y2
---@return number z2
function ghost.assets.mesh_bounds(mesh) end

---Loads a WAV, AIFF, Ogg, FLAC or MP3 file, or a tracker module, to be decoded as it plays. The bare name of a soundtrack gives that soundtrack.
---@param name string
---@return ghost.Music|ghost.Soundtrack music
function ghost.assets.music(name) end

---Makes a map. It is freed when nothing refers to it.
---@param options ghost.MapOptions
---@return ghost.Map map
function ghost.assets.new_map(options) end

---Makes a shader from what a `.glsl` file would hold.
---@param source string
---@return ghost.Shader shader
function ghost.assets.new_shader(source) end

---Makes a sound from samples. It is freed when nothing refers to it.
---@param options ghost.SoundOptions
---@return ghost.Sound sound
function ghost.assets.new_sound(options) end

---Makes a texture from pixels. It is freed when nothing refers to it.
---@param options ghost.TextureOptions
---@return ghost.Texture texture
function ghost.assets.new_texture(options) end

---Gives a new list of a layer's objects, or of every layer's, in the file's order.
---@param map ghost.Map
---@param layer? string|integer
---@return ghost.MapObject[] objects
function ghost.assets.objects(map, layer) end

---Loads a JSON file of emitter settings, for the `effect` of `ghost.particles.emitter`.
---@param name string
---@return ghost.ParticleEffect effect
function ghost.assets.particles(name) end

---The colour of one pixel. Columns and rows count from 0.
---@param texture ghost.Texture
---@param x integer
---@param y integer
---@return number r
---@return number g
---@return number b
---@return number a
function ghost.assets.pixel(texture, x, y) end

---Red, green, blue and alpha bytes for each pixel, top row first.
---@param texture ghost.Texture
---@return string pixels
function ghost.assets.pixels(texture) end

---Loads every asset of a pak, or of all the paks in a scope, telling each one's kind by its extension.
---@param pak ghost.Pak|string
---@param options? ghost.LoadOptions
---@return ghost.Loading? loading
function ghost.assets.preload(pak, options) end

---Adds a kind of asset, for manifests and `ghost.assets.get`. The loader turns a file's bytes into a value, and runs again when the file changes. It may load other assets, but may not change the simulation.
---@param kind string
---@param loader (fun(bytes: string, path: string): any)
---@param options? ghost.KindOptions
function ghost.assets.register_kind(kind, loader, options) end

---Undoes every `set_tile` on a map from a file, as for a retry. Its bodies follow.
---@param map ghost.Map
function ghost.assets.reset_map(map) end

---Sets every pixel from such a list.
---@param texture ghost.Texture
---@param colors number[]
function ghost.assets.set_colors(texture, colors) end

---Changes one pixel. A texture from a file keeps the change until it is reloaded.
---@param texture ghost.Texture
---@param x integer
---@param y integer
---@param r number
---@param g number
---@param b number
---@param a? number
function ghost.assets.set_pixel(texture, x, y, r, g, b, a) end

---Replaces a rectangle, by default the whole texture, with bytes laid out as `ghost.assets.pixels` gives them.
---@param texture ghost.Texture
---@param pixels string
---@param x? integer
---@param y? integer
---@param width? integer
---@param height? integer
function ghost.assets.set_pixels(texture, pixels, x, y, width, height) end

---Changes a cell; 0 empties it. Bodies from `ghost.physics.map_body` follow before the next physics step. `reset_map` or a restart undoes the change.
---@param map ghost.Map
---@param layer string|integer
---@param x integer
---@param y integer
---@param id integer
---@param flip_x? boolean
---@param flip_y? boolean
---@param flip_diagonal? boolean
---@param turn_120? boolean
function ghost.assets.set_tile(map, layer, x, y, id, flip_x, flip_y, flip_diagonal, turn_120) end

---Loads a `.glsl` file, or a `.frag` or `.vert` file and the matching one in its folder, if any.
---@param name string
---@return ghost.Shader shader
function ghost.assets.shader(name) end

---The sprite sheet with this bare name, or the path of an Aseprite file, a JSON file or the image beside one. Ghost's own JSON, Aseprite's and TexturePacker's are told apart by content.
---@param name string
---@return ghost.Sheet sheet
function ghost.assets.sheet(name) end

---A new table that describes a slice, by its name or its index from 1. With a frame, or a frame's index, it is the slice as it lies in that frame, or nil if the frame lacks it.
---@param sheet ghost.Sheet
---@param name string|integer
---@param frame? ghost.Frame|integer
---@return ghost.Slice? slice
function ghost.assets.slice(sheet, name, frame) end

---Loads a WAV, AIFF, Ogg, FLAC or MP3 file and decodes all of it. A bank's sounds have bare names.
---@param name string
---@return ghost.Sound sound
function ghost.assets.sound(name) end

---Loads an XACT wave bank or a folder of sounds, and gives each sound its bare name.
---@param name string
---@return ghost.SoundBank bank
function ghost.assets.sound_bank(name) end

---Loads a list of music: a JSON file with `tracks`, or a folder.
---@param name string
---@return ghost.Soundtrack soundtrack
function ghost.assets.soundtrack(name) end

---Gives a font with an outline, fallbacks, hard pixels or other spacing. Equal options give the same font.
---@param options ghost.FontStyle
---@return ghost.Font font
function ghost.assets.style_font(options) end

---A text file as UTF-8, without a byte order mark and with LF ending each line. `ghost.pak.read` gives the exact bytes.
---@param name string
---@return string text
function ghost.assets.text(name) end

---The texture with this path or bare name, loaded on first use. Of a GIF, WebP or Aseprite animation it is the first frame.
---@param name string
---@return ghost.Texture texture
function ghost.assets.texture(name) end

---Gives the tile in a column and row, counted from 0, and its flips; on an LDtk IntGrid layer, the cell's value. The id is 0 for no tile, outside the map, and on a layer that has no tiles.
---@param map ghost.Map
---@param layer string|integer
---@param x integer
---@param y integer
---@return integer id
---@return boolean flip_x
---@return boolean flip_y
---@return boolean flip_diagonal
---@return boolean turn_120
function ghost.assets.tile(map, layer, x, y) end

---Describes a tile in a new table, or gives nil if no tileset has that id.
---@param map ghost.Map
---@param id integer
---@return ghost.TileInfo? info
function ghost.assets.tile_info(map, id) end

---Gives one custom property of a tile, or nil. A plain value makes no garbage.
---@param map ghost.Map
---@param id integer
---@param name string
---@return any value
function ghost.assets.tile_property(map, id, name) end

---The ids of a rectangle of cells, by default the whole layer, row after row. With `list`, refills that.
---@param map ghost.Map
---@param layer string|integer
---@param x? integer
---@param y? integer
---@param width? integer
---@param height? integer
---@param list? integer[]
---@return integer[] ids
---@return integer count
function ghost.assets.tiles(map, layer, x, y, width, height, list) end

---One of a soundtrack's tracks, by its index from 1.
---@param soundtrack ghost.Soundtrack
---@param place integer
---@return ghost.Music music
function ghost.assets.track(soundtrack, place) end

---One text from the `locale` folder as it is written there, with no fallback. `count` picks among a PO entry's plural forms, and the language `""` holds the msgids. Games normally use `ghost.locale.text`.
---@param language string
---@param key string
---@param count? number
---@return string? text
function ghost.assets.translation(language, key, count) end

---Sounds and music. Every value here is computed from ticks, not from the sound card.
---@class ghost.audio
---@field listener_range number # How far from the listener a voice keeps its full volume: by default, half the view's width.
---@field listener_x number # Where the listener is: by default, at the centre of the camera's view.
---@field listener_y number # See `listener_x`.
---@field music ghost.Voice? # The voice of the music, unless it has ended or been stopped.
---@field muted boolean # Whether all is silenced.
---@field voices integer # How many sounds are playing, of at most 64. Music is not counted.
ghost.audio = {}

---A group of voices that are turned down, filtered, muted or paused together.
---@class ghost.Bus
---@field name string # Its name.
---@field volume number # Starts at 1.
---@field muted boolean # Whether it is silenced.
---@field paused boolean # Whether its voices are paused.
---@field lowpass number # Hertz. 20,000 is off.
---@field highpass number # Hertz. 10 is off.
---@field reverb number # The reverb's `mix`.
---@field reverb_seconds number # Its `seconds`.
---@field echo number # The echo's `mix`.
---@field echo_delay number # Its `delay`.
---@field echo_feedback number # Its `feedback`.
---@field ducked number # The factor by which it is turned down at present.
---@field ducked_by ghost.Bus? # The bus that ducks it.
---@field alive boolean # False once it has ended. Always readable.

---A sound or music as it plays. It is alive until it ends or is stopped; after that any change to it does nothing.
---@class ghost.Voice
---@field asset ghost.Sound|ghost.Music # What it is playing.
---@field time number # Seconds into the sound or music.
---@field volume number # Its own volume.
---@field pitch number # The factor on its speed.
---@field pan number # -1 is left and 1 is right.
---@field loop boolean # Whether it repeats.
---@field paused boolean # Whether it has been paused itself, whatever its bus does.
---@field x number? # Where it is, if it is placed.
---@field y number? # See `x`.
---@field bus ghost.Bus # The bus that it plays through.
---@field beat number? # Beats since the music's first, with a fraction, if it was given a `bpm`.
---@field track integer? # Its index in the soundtrack, from 1.
---@field alive boolean # False once it has ended. Always readable.

---How a bus makes way for another.
---@class ghost.BusDuck
---@field by ghost.Bus|string # It is turned down while a voice is heard on this bus.
---@field volume? number # The factor, from 0 to 1. The default is 0.3.
---@field attack? number # Seconds to go down. The default is 0.1.
---@field release? number # Seconds to come back. The default is 0.5.

---Repeats that die away.
---@class ghost.BusEcho
---@field mix? number # The level of the first, from 0 to 1. The default is 0.3.
---@field delay? number # Seconds between them, up to 2. The default is 0.3.
---@field feedback? number # The level of each against the last, up to 0.95. Default 0.4.

---A bus's filters, of 12 dB an octave. One that is left out is off.
---@class ghost.BusFilter
---@field lowpass? number # Hertz, from 10 to 20,000. What is higher is muffled.
---@field highpass? number # Hertz, from 10 to 20,000. What is lower is thinned.

---The sound of a room.
---@class ghost.BusReverb
---@field mix? number # How much of it is added, from 0 to 1. The default is 0.3.
---@field seconds? number # How long it takes to die away, from 0.1 to 30. The default is 2.

---How to play music.
---@class ghost.MusicOptions
---@field owner? ghost.Entity|ghost.Scene|table # It ends when this entity or scene does.
---@field volume? number # From 0 to 4. The default is 1.
---@field pitch? number # A factor on the speed, from 0.01 to 16: 2 is an octave up.
---@field pan? number # From -1, left, to 1, right.
---@field start? number # Seconds into it to start from.
---@field loop_start? number # Seconds. The start of the loop; overrides the file's.
---@field loop_end? number # Seconds. The end of the loop; overrides the file's.
---@field loop? boolean # Repeat the music, or the whole soundtrack. The default is true.
---@field fade? number # Seconds over which it fades in and the former music fades out.
---@field shuffle? boolean # Play a soundtrack in a new random order each time round.
---@field bus? ghost.Bus|string # The default is `"music"`.
---@field bpm? number # Beats a minute, for the event `beat` and for stems to enter on.
---@field beats_per_bar? integer # The default is 4.
---@field first_beat? number # Seconds from the start of the file to the first beat.

---How to play a sound.
---@class ghost.PlayOptions
---@field owner? ghost.Entity|ghost.Scene|table # It ends when this entity or scene does.
---@field volume? number # From 0 to 4. The default is 1.
---@field pitch? number # A factor on the speed, from 0.01 to 16: 2 is an octave up.
---@field pan? number # From -1, left, to 1, right.
---@field start? number # Seconds into it to start from.
---@field loop_start? number # Seconds. The start of the loop; overrides the file's.
---@field loop_end? number # Seconds. The end of the loop; overrides the file's.
---@field loop? boolean # Repeat until stopped.
---@field fade? number # Seconds to fade in over.
---@field x? number # Places the voice in the world, to be heard from the listener.
---@field y? number # If only one of `x` and `y` is given, the other is the listener's.
---@field bus? ghost.Bus|string # The default is `"sound"`.
---@field priority? integer # When voices run out, the lowest is stopped. The default is 0.

---How often a sound may play.
---@class ghost.SoundLimits
---@field cooldown? number # The least time between starts, in seconds. Default 0.
---@field polyphony? integer # How many voices it may have at once. The default is 8.

---How a stem joins the music.
---@class ghost.StemOptions
---@field on? "now"|"beat"|"bar" # When it is first heard. The default is now.
---@field volume? number # From 0 to 4. The default is 1.
---@field pan? number # From -1, left, to 1, right.
---@field fade? number # Seconds to fade in over.
---@field bus? ghost.Bus|string # The default is the music's.

---Makes a bus that feeds `parent`, or the master. If the name is taken, returns that bus.
---@param name string
---@param parent? ghost.Bus|string
---@return ghost.Bus bus
function ghost.audio.add_bus(name, parent) end

---Finds a bus. `"sound"` and `"music"` always exist, and feed `"master"`.
---@param name string
---@return ghost.Bus bus
function ghost.audio.bus(name) end

---Skips to the soundtrack's next track. Does nothing if no soundtrack is playing.
function ghost.audio.next_track() end

---Starts a sound. If it is cooling down, or is less important than every voice it could replace, the voice that is returned has already ended.
---@param sound ghost.Sound
---@param options? ghost.PlayOptions
---@return ghost.Voice voice
function ghost.audio.play(sound, options) end

---Starts music or a soundtrack in place of what was playing.
---@param music ghost.Music|ghost.Soundtrack
---@param options? ghost.MusicOptions
---@return ghost.Voice voice
function ghost.audio.play_music(music, options) end

---Adds a layer to the music, in step with it to the sample. It must have the music's length and sample rate, and it ends with the music.
---@param music ghost.Music
---@param options? ghost.StemOptions
---@return ghost.Voice voice
function ghost.audio.play_stem(music, options) end

---Jumps to a time in the voice's sound or music.
---@param voice ghost.Voice
---@param seconds number
function ghost.audio.seek(voice, seconds) end

---Turns a bus down whenever another is heard, as music under speech. With nil it no longer is.
---@param bus ghost.Bus|string
---@param duck? ghost.BusDuck
function ghost.audio.set_bus_duck(bus, duck) end

---Gives a bus an echo, or with nil takes it away.
---@param bus ghost.Bus|string
---@param echo? ghost.BusEcho
---@param fade? number
function ghost.audio.set_bus_echo(bus, echo, fade) end

---Filters a bus, at once or over `fade` seconds. With nil it is clear again.
---@param bus ghost.Bus|string
---@param filter? ghost.BusFilter
---@param fade? number
function ghost.audio.set_bus_filter(bus, filter, fade) end

---Silences a bus. Its voices keep advancing.
---@param bus ghost.Bus|string
---@param muted boolean
function ghost.audio.set_bus_muted(bus, muted) end

---Pauses or resumes a bus's voices, as for a pause menu.
---@param bus ghost.Bus|string
---@param paused boolean
function ghost.audio.set_bus_paused(bus, paused) end

---Gives a bus reverb, or with nil takes it away.
---@param bus ghost.Bus|string
---@param reverb? ghost.BusReverb
---@param fade? number
function ghost.audio.set_bus_reverb(bus, reverb, fade) end

---Scales all that passes through a bus, by 0 to 4, at once or over `fade` seconds.
---@param bus ghost.Bus|string
---@param volume number
---@param fade? number
function ghost.audio.set_bus_volume(bus, volume, fade) end

---Sets a sound's cooldown and polyphony. One that is left out returns to its default.
---@param sound ghost.Sound
---@param limits? ghost.SoundLimits
function ghost.audio.set_limits(sound, limits) end

---Places the listener for positional audio. With no arguments it follows the camera again.
---@param x? number
---@param y? number
---@param range? number
function ghost.audio.set_listener(x, y, range) end

---Makes a voice repeat, or lets it play on past its loop to the end.
---@param voice ghost.Voice
---@param loop boolean
function ghost.audio.set_loop(voice, loop) end

---Silences everything, or lets it be heard again. Voices keep advancing.
---@param muted boolean
function ghost.audio.set_muted(muted) end

---Moves a voice between left, -1, and right, 1.
---@param voice ghost.Voice
---@param pan number
function ghost.audio.set_pan(voice, pan) end

---Pauses or resumes a voice.
---@param voice ghost.Voice
---@param paused boolean
function ghost.audio.set_paused(voice, paused) end

---Sets the factor on a voice's speed, from 0.01 to 16.
---@param voice ghost.Voice
---@param pitch number
function ghost.audio.set_pitch(voice, pitch) end

---Places a voice in the world, to be heard from the listener.
---@param voice ghost.Voice
---@param x number
---@param y number
function ghost.audio.set_position(voice, x, y) end

---Sets a voice's volume, from 0 to 4, at once or over `fade` seconds.
---@param voice ghost.Voice
---@param volume number
---@param fade? number
function ghost.audio.set_volume(voice, volume, fade) end

---Ends a voice, now or after fading out for `fade` seconds. It never clicks.
---@param voice ghost.Voice
---@param fade? number
function ghost.audio.stop(voice, fade) end

---Ends the music, as `stop`.
---@param fade? number
function ghost.audio.stop_music(fade) end

---Ends every voice but the music, as `stop`.
---@param fade? number
function ghost.audio.stop_sounds(fade) end

---The view of the world. It moves by ticks, and applies to what is drawn after `ghost.render.camera()`.
---@class ghost.camera
---@field angle number # The camera's clockwise turn.
---@field player integer? # Whose camera the tick is working on.
---@field x number # The point of the world at the centre of the screen, without the shake.
---@field y number # Likewise.
---@field zoom number # Screen pixels per world pixel.
ghost.camera = {}

---Keeps the camera on an entity or a body until that is destroyed, the camera is given a position, or this is called with nil. If it was following nothing, it jumps there; otherwise it moves there with its smoothing.
---@param subject? ghost.Entity|ghost.Body
---@param offset_x? number
---@param offset_y? number
function ghost.camera.follow(subject, offset_x, offset_y) end

---Heads for a point, with the smoothing and the dead zone. Call it each tick to follow something that the game moves itself; unlike `set_position` it is drawn interpolated.
---@param x number
---@param y number
function ghost.camera.move_to(x, y) end

---Turns the camera clockwise, so that the world seems to turn the other way.
---@param angle number
function ghost.camera.set_angle(angle) end

---Keeps the view inside a rectangle, or centred on one that is smaller than the view. With no arguments, removes the bounds.
---@param x? number
---@param y? number
---@param width? number
---@param height? number
function ghost.camera.set_bounds(x, y, width, height) end

---Lets what is followed move within a box, in the world's units, before the camera does.
---@param width number
---@param height number
function ghost.camera.set_dead_zone(width, height) end

---Makes the other functions and fields work on that player's own camera until the tick ends, or with no `player` on the shared one. `draw` shows the camera of this machine's player, which offline is player 1, or the shared one if they have none.
---@param player? integer
function ghost.camera.set_player(player) end

---Jumps to a point, and stops following.
---@param x number
---@param y number
function ghost.camera.set_position(x, y) end

---Makes the camera lag: it covers about two thirds of the way in this time. 0 is no lag.
---@param seconds number
function ghost.camera.set_smoothing(seconds) end

---Above 1 enlarges the world.
---@param zoom number
function ghost.camera.set_zoom(zoom) end

---Shakes the view by up to `strength` screen pixels, dying away over 0.3 seconds by default. It ignores pause and the time scale.
---@param strength number
---@param seconds? number
function ghost.camera.shake(strength, seconds) end

---Where on the screen a point of the world shows.
---@param x number
---@param y number
---@return number x
---@return number y
function ghost.camera.to_screen(x, y) end

---The point of the world that shows at a place on the screen, such as the mouse's.
---@param x number
---@param y number
---@return number x
---@return number y
function ghost.camera.to_world(x, y) end

---Classes with single inheritance. A class is a plain table of methods, and the metatable of its instances. Calling it makes an instance and hands that, with the arguments, to its `init`.
---@class ghost.class
---@overload fun(name: string, parent?: table): any
ghost.class = {}

---Whether a value is an instance of a class, or of one derived from it.
---@param value any
---@param ancestor table
---@return boolean is
function ghost.class.is(value, ancestor) end

---The class of an instance. Nil for any other value.
---@param value any
---@return any class
function ghost.class.of(value) end

---Looking inside a run.
---@class ghost.debug
ghost.debug = {}

---A checksum of the simulation: physics, world, random numbers and watched values.
---@return integer sum
function ghost.debug.checksum() end

---Real seconds, for timing code: elapsed time, or the CPU time of the process or this thread. Each reading outside `draw` is stored in the recording.
---@param kind? "wall"|"cpu"|"thread"
---@return number seconds
function ghost.debug.clock(kind) end

---Throws away the OpenGL context, as a driver's reset does. Everything is restored but the pictures on canvases, for which `canvas_lost` is sent.
function ghost.debug.lose_device() end

---What the last frame drew, and the memory that images take on the GPU now. A replay does not repeat these figures.
---@return integer draw_calls
---@return integer quads
---@return integer triangles
---@return integer texture_bytes
function ghost.debug.render_stats() end

---Adds values to what a replay compares on every tick. Tables count by their contents; functions and handles only by their type.
---@param ... any
function ghost.debug.watch(...) end

---Events from Ghost and from the game. They reach their handlers in order at the end of the tick, so a handler may create or destroy anything.
---@class ghost.events
ghost.events = {}

---One handler registered for one event.
---@class ghost.Subscription
---@field name string # The event's name.
---@field alive boolean # False once it has ended. Always readable.

---How long a handler lasts.
---@class ghost.OwnerOptions
---@field owner? ghost.Entity|ghost.Scene|table # It ends when this entity or scene does.

---Queues an event of the game's own, for the end of this tick.
---@param name string
---@param ... any
function ghost.events.emit(name, ...) end

---Ends a subscription at once.
---@param subscription ghost.Subscription
function ghost.events.off(subscription) end

---Calls `handler` with the values of each event of that name.
---@param name string
---@param handler function
---@param options? ghost.OwnerOptions
---@return ghost.Subscription subscription
function ghost.events.on(name, handler, options) end

---The geometry of maps of hexagons. A cell is a column and a row. `layout` says which rows are pushed half a cell right (pointed tops), or which columns half a cell down (flat tops); the default is `"odd_rows"`.
---@class ghost.hex
ghost.hex = {}

---A cell of a grid.
---@class ghost.Cell
---@field x integer # Its column.
---@field y integer # Its row.

---A corner from 1 to 6, measured from a cell's centre; 7 is 1 again. The side toward direction `d` runs from corner `d` to `d + 1`.
---@param corner integer
---@param size number
---@param layout? "odd_rows"|"even_rows"|"odd_columns"|"even_columns"
---@return number x
---@return number y
function ghost.hex.corner(corner, size, layout) end

---The fewest steps between two cells.
---@param x1 integer
---@param y1 integer
---@param x2 integer
---@param y2 integer
---@param layout? "odd_rows"|"even_rows"|"odd_columns"|"even_columns"
---@return integer steps
function ghost.hex.distance(x1, y1, x2, y2, layout) end

---The column and row of axial coordinates.
---@param q integer
---@param r integer
---@param layout? "odd_rows"|"even_rows"|"odd_columns"|"even_columns"
---@return integer x
---@return integer y
function ghost.hex.from_axial(q, r, layout) end

---The cell that holds a point.
---@param x number
---@param y number
---@param size number
---@param layout? "odd_rows"|"even_rows"|"odd_columns"|"even_columns"
---@return integer x
---@return integer y
function ghost.hex.from_pixel(x, y, size, layout) end

---The cells on a straight line, with both ends.
---@param x1 integer
---@param y1 integer
---@param x2 integer
---@param y2 integer
---@param layout? "odd_rows"|"even_rows"|"odd_columns"|"even_columns"
---@return ghost.Cell[] cells
function ghost.hex.line(x1, y1, x2, y2, layout) end

---The next cell in a direction from 1 to 6, clockwise. 1 is to the right, or with flat tops right and down.
---@param x integer
---@param y integer
---@param direction integer
---@param layout? "odd_rows"|"even_rows"|"odd_columns"|"even_columns"
---@return integer x
---@return integer y
function ghost.hex.neighbor(x, y, direction, layout) end

---The cell itself and all within `radius` steps, nearest first.
---@param x integer
---@param y integer
---@param radius integer
---@param layout? "odd_rows"|"even_rows"|"odd_columns"|"even_columns"
---@return ghost.Cell[] cells
function ghost.hex.range(x, y, radius, layout) end

---The cells exactly `radius` steps away, clockwise from direction 1.
---@param x integer
---@param y integer
---@param radius integer
---@param layout? "odd_rows"|"even_rows"|"odd_columns"|"even_columns"
---@return ghost.Cell[] cells
function ghost.hex.ring(x, y, radius, layout) end

---A cell's axial coordinates, which can be added and subtracted.
---@param x integer
---@param y integer
---@param layout? "odd_rows"|"even_rows"|"odd_columns"|"even_columns"
---@return integer q
---@return integer r
function ghost.hex.to_axial(x, y, layout) end

---A cell's centre. That of cell 0, 0 is at 0, 0, and `size` is from a centre to a corner.
---@param x integer
---@param y integer
---@param size number
---@param layout? "odd_rows"|"even_rows"|"odd_columns"|"even_columns"
---@return number x
---@return number y
function ghost.hex.to_pixel(x, y, size, layout) end

---Named actions from keys, the mouse and gamepads, for up to four players.
---@class ghost.input
---@field capturing string? # The action that `capture` is waiting for a press for.
---@field composing string # What an input method is composing. Draw it at the caret until it arrives in `text`.
---@field dead_zone number # The radius within which a stick counts as centred. It starts at 0.2.
---@field mouse_x number # The pointer in the game's coordinates, whatever the window's size. The camera is not applied.
---@field mouse_y number # See `mouse_x`.
---@field pad_count integer # How many players have a gamepad.
---@field pressed_source string? # The first source that went down in this tick, such as `"pad2:a"`: for "press any key".
---@field text string # What was typed in this tick, as UTF-8. See `set_text_entry`.
---@field text_entry boolean # Whether typed text is being taken.
---@field wheel_x number # Notches that the wheel turned right in this tick.
---@field wheel_y number # Notches that the wheel turned up in this tick.
ghost.input = {}

---A finger on the screen.
---@class ghost.Touch
---@field id integer # From 1. It stays the same until the finger lifts.
---@field x number # In the game's coordinates, as `mouse_x`.
---@field y number # See `x`.
---@field pressed boolean # Whether it landed in this tick.

---A new list of every action.
---@return string[] actions
function ghost.input.actions() end

---Adds gamepad mappings from a file in the format of SDL's `gamecontrollerdb.txt`.
---@param name string
function ghost.input.add_mappings(name) end

---The value of one action minus that of its opposite, from -1 to 1.
---@param negative string
---@param positive string
---@param player? integer
---@return number value
function ghost.input.axis(negative, positive, player) end

---Makes an action, or replaces its default sources, for everyone or for one player. It never overrides what the player has chosen.
---@param action string
---@param sources string[]|string
---@param player? integer
function ghost.input.bind(action, sources, player) end

---Rebinds the action to the next thing pressed, in place of its sources on that kind of device, and then sends `rebound`. That press does nothing else. Escape cancels, as does a call with no action.
---@param action? string
---@param player? integer
function ghost.input.capture(action, player) end

---Reads the clipboard. The text becomes part of the run's recording.
---@return string text
function ghost.input.clipboard() end

---The kind of device that the player last pressed something on. The mouse counts as keyboard.
---@param player? integer
---@return "keyboard"|"pad"|"touch" device
function ghost.input.device(player) end

---Whether the action is held. This and the other queries also take a source such as `"key:space"`, and with no `player` read every player.
---@param action string
---@param player? integer
---@return boolean down
function ghost.input.down(action, player) end

---What to call an action or source in a prompt, such as `"Z"` or `"Cross"`. It follows the keyboard's layout, the gamepad's model, and the kind of device that the player last used.
---@param action string
---@param player? integer
---@return string label
function ghost.input.label(action, player) end

---The player's gamepad, or nil if they have none.
---@param player integer
---@return string? name
---@return "xbox"|"playstation"|"nintendo"|nil style
function ghost.input.pad(player) end

---Whether the action went down in this tick. The shortest tap counts, for one tick.
---@param action string
---@param player? integer
---@return boolean pressed
function ghost.input.pressed(action, player) end

---Sets the player's own choice of sources, which is kept between runs. With no `sources` the action returns to its default.
---@param action string
---@param sources? string[]|string
---@param player? integer
function ghost.input.rebind(action, sources, player) end

---Whether the action came up in this tick.
---@param action string
---@param player? integer
---@return boolean released
function ghost.input.released(action, player) end

---As `pressed`, and again 15 times a second once the action has been held for 0.4 seconds. For menus and text fields.
---@param action string
---@param player? integer
---@return boolean repeated
function ghost.input.repeated(action, player) end

---Discards all of the player's rebindings.
function ghost.input.reset_bindings() end

---Runs the heavy and the light motor, each from 0 to 1, of a player's pad or of all pads. It replaces any rumble in progress.
---@param low number
---@param high number
---@param seconds number
---@param player? integer
function ghost.input.rumble(low, high, seconds, player) end

---Puts text on the clipboard.
---@param text string
function ghost.input.set_clipboard(text) end

---Shows one of the system's cursors, none, or a texture with its hotspot at `x`, `y`.
---@param cursor ghost.Texture|"arrow"|"hand"|"text"|"crosshair"|"move"|"wait"|"resize_x"|"resize_y"|"forbidden"|"none"
---@param x? integer
---@param y? integer
function ghost.input.set_cursor(cursor, x, y) end

---Sets the radius, from 0 to 0.9, within which a stick counts as centred.
---@param size number
function ghost.input.set_dead_zone(size) end

---Says where text is being typed, so that an input method shows its candidates beside it.
---@param x number
---@param y number
---@param width number
---@param height number
function ghost.input.set_text_area(x, y, width, height) end

---While it is on, what the player types arrives in `text`, and character keys trigger no actions. They can still be read as sources, such as `"key:backspace"`.
---@param on boolean
function ghost.input.set_text_entry(on) end

---A new list of the sources that drive the action now.
---@param action string
---@param player? integer
---@return string[] sources
function ghost.input.sources(action, player) end

---Lists the fingers on the screen by `id`, but for those on an on-screen control. The shortest tap counts, for one tick. Given a `list`, it refills that and its tables.
---@param list? ghost.Touch[]
---@return ghost.Touch[] list
---@return integer count
function ghost.input.touches(list) end

---How far the action's strongest source is pushed, from 0 to 1. It is down from 0.5.
---@param action string
---@param player? integer
---@return number value
function ghost.input.value(action, player) end

---Four actions as a direction no longer than 1, so that a diagonal is no faster.
---@param left string
---@param right string
---@param up string
---@param down string
---@param player? integer
---@return number x
---@return number y
function ghost.input.vector(left, right, up, down, player) end

---Long work that must not stall a frame. A job ends after some tick's `update`, and a recording keeps which.
---@class ghost.job
ghost.job = {}

---A function that runs in the background, and then what came of it.
---@class ghost.Job
---@field done boolean # Whether it has returned, failed or been cancelled.
---@field result any # A copy of what it returned.
---@field error string? # Why it failed, or `cancelled`.
---@field alive boolean # False once it has ended. Always readable.

---Stops a job. Does nothing to one that is done.
---@param job ghost.Job
function ghost.job.cancel(job) end

---Calls `require(module)[name](data)` in a Lua state of its own. `data` and the result are copied, and may hold what a save can.
---@param module string
---@param name string
---@param data? any
---@return ghost.Job job
function ghost.job.run(module, name, data) end

---JSON text to and from plain values. For a file, see `ghost.assets.json`.
---@class ghost.json
ghost.json = {}

---How JSON is laid out.
---@class ghost.JsonOptions
---@field pretty? boolean # One value a line, indented.

---What the text holds, or nil and a message with the line. `null` becomes nil, and a number without a point or an exponent becomes an integer.
---@param text string
---@return any value
---@return string? problem
function ghost.json.decode(text) end

---A value as JSON, with names in order. An empty table is `[]`, or `{}` if it was read from an object, and a hole in a list is `null`. What JSON cannot hold is an error that says where it is.
---@param value any
---@param options? ghost.JsonOptions
---@return string text
function ghost.json.encode(value, options) end

---Point, spot and ambient lights, with soft shadows from bodies, and normal maps.
---@class ghost.lighting
ghost.lighting = {}

---A point or spot light.
---@class ghost.Light
---@field x number # Relative to its entity, if it has one.
---@field y number # Relative to its entity, if it has one.
---@field radius number # Where it has faded to nothing.
---@field r number # Of its colour.
---@field g number # Of its colour.
---@field b number # Of its colour.
---@field intensity number # Multiplies its colour.
---@field angle number # Where a spot light points.
---@field cone number # The width of its beam, in radians.
---@field softness number # The radius of what shines.
---@field depth number # How far it reaches into what stops it.
---@field height number # Above the picture, for normal maps.
---@field shadows boolean # Whether anything stops it.
---@field entity ghost.Entity? # The one that it goes with.
---@field alive boolean # False once it has ended. Always readable.

---What a light is like.
---@class ghost.LightOptions
---@field x? number # Relative to the entity, if there is one.
---@field y? number # Relative to the entity, if there is one.
---@field entity? ghost.Entity # It moves, turns and flips with this entity, is hidden with it, and ends with it.
---@field radius? number # Where it has faded to nothing. 200 by default.
---@field color? number[] # `{r, g, b}`. White by default.
---@field intensity? number # Multiplies the colour. Above 1, the default, it brightens.
---@field cone? number # Makes it a spot light, whose beam is this wide in radians.
---@field angle? number # Where a spot light points: radians, clockwise from the right.
---@field shadows? boolean|string|string[] # The collision layers whose bodies cast its shadows, or true for all.
---@field softness? number # The radius of what shines, which blurs shadows with distance. 4 by default.
---@field depth? number # How far it reaches into what stops it. 8 by default.
---@field height? number # Above the picture: the lower, the more normal maps show. 40 by default.

---What a light is like, but for its place.
---@class ghost.LightStyle
---@field radius? number # Where it has faded to nothing. 200 by default.
---@field color? number[] # `{r, g, b}`. White by default.
---@field intensity? number # Multiplies the colour. Above 1, the default, it brightens.
---@field cone? number # Makes it a spot light, whose beam is this wide in radians.
---@field angle? number # Where a spot light points: radians, clockwise from the right.
---@field shadows? boolean|string|string[] # The collision layers whose bodies cast its shadows, or true for all.
---@field softness? number # The radius of what shines, which blurs shadows with distance. 4 by default.
---@field depth? number # How far it reaches into what stops it. 8 by default.
---@field height? number # Above the picture: the lower, the more normal maps show. 40 by default.

---Adds a light for the next `apply` only, under the current transform. Its colour defaults to the pen's.
---@param x number
---@param y number
---@param style? ghost.LightStyle
function ghost.lighting.add(x, y, style) end

---The ambient light.
---@return number r
---@return number g
---@return number b
function ghost.lighting.ambient() end

---Multiplies all that is on the target so far by the light that falls on it. Call it under the transform that the world was drawn with.
function ghost.lighting.apply() end

---Removes a light. Does nothing to a dead one.
---@param light ghost.Light
function ghost.lighting.destroy(light) end

---Makes a light, which shines until it or its entity is destroyed.
---@param options? ghost.LightOptions
---@return ghost.Light light
function ghost.lighting.light(options) end

---A texture's normal map.
---@param texture ghost.Texture
---@return ghost.Texture? normal_map
function ghost.lighting.normal_map(texture) end

---Changes what the options give, and leaves the rest.
---@param light ghost.Light
---@param options ghost.LightOptions
function ghost.lighting.set(light, options) end

---Sets the light that reaches everywhere: 0, at first, is dark, and 1 leaves the picture as it is.
---@param r number
---@param g number
---@param b number
function ghost.lighting.set_ambient(r, g, b) end

---Gives a texture a normal map of the same layout, with green pointing up, or with nil none. It applies to every sprite, frame and tile that is drawn from the texture.
---@param texture ghost.Texture
---@param normal_map? ghost.Texture
function ghost.lighting.set_normal_map(texture, normal_map) end

---The polygon that can be seen from a point, as `x, y, x, y, …` clockwise, and how many numbers that is. Bodies on those layers block the view. It refills `into` if that is given.
---@param x number
---@param y number
---@param radius number
---@param layers? string|string[]
---@param ignore? ghost.Body
---@param into? number[]
---@return number[] points
---@return integer count
function ghost.lighting.visible_from(x, y, radius, layers, ignore, into) end

---Translation. The texts come from the CSV and gettext PO files in the game's `locale` folder.
---@class ghost.locale
---@field direction "ltr"|"rtl" # Which way the language is written.
---@field fallback string # The language that fills the gaps in the others: `"en"` at the start.
---@field language string # The language of `text`, such as `"pt-BR"`. At the start it is the first of the player's languages that the game has, or else the fallback.
ghost.locale = {}

---Whether the present language or the fallback has a text for a key.
---@param key string
---@return boolean has
function ghost.locale.has(key) end

---The languages that the game has, sorted, with the fallback among them.
---@return string[] tags
function ghost.locale.languages() end

---What a language calls itself, for a menu: its text for the key `language.name`, or else the tag.
---@param tag string
---@return string name
function ghost.locale.name(tag) end

---Sets the language that fills the gaps in the others, and in which PO files' msgids are written.
---@param tag string
function ghost.locale.set_fallback(tag) end

---Switches to the game's language that is closest to `tag`, or to the fallback if none is related. With nil, it goes by the player's languages again. Sends the event `language_changed`.
---@param tag? string
function ghost.locale.set_language(tag) end

---The text for a key, in the present language, or else in the fallback, or else the key itself. `{name}` in it stands for `arguments.name`, and `arguments.count` chooses the plural form.
---@param key string
---@param arguments? table<string, any>
---@return string text
function ghost.locale.text(key, arguments) end

---The log, on standard error. It shows warnings and errors unless `--log` names another level. Each function joins its values with spaces.
---@class ghost.log
ghost.log = {}

---Logs what helps to find a fault.
---@param ... any
function ghost.log.debug(...) end

---Logs a fault. The game goes on.
---@param ... any
function ghost.log.error(...) end

---Logs an ordinary event.
---@param ... any
function ghost.log.info(...) end

---Turns a log output, or a line prefix, on or off.
---@param what "console"|"file"|"overlay"|"timestamps"|"modules"
---@param enabled boolean
function ghost.log.set_enabled(what, enabled) end

---Appends the log to a file in the save folder; nil closes it. `--log-file` overrides it.
---@param name? string
function ghost.log.set_file(name) end

---Skips lines below this level from now on.
---@param level "trace"|"debug"|"info"|"warn"|"error"|"off"
function ghost.log.set_level(level) end

---Logs the finest detail.
---@param ... any
function ghost.log.trace(...) end

---Logs something that looks wrong.
---@param ... any
function ghost.log.warn(...) end

---Logs a line with a prefix of your own in place of `game`.
---@param level "trace"|"debug"|"info"|"warn"|"error"
---@param module string
---@param ... any
function ghost.log.write(level, module, ...) end

---Rich text written as a string: `"Press [action=jump] to [color=#fc0][wave]fly[/][/]!"`.
---@class ghost.markup
ghost.markup = {}

---Turns markup into a list of spans, for `ghost.render.text` or a label. `tags` adds the game's own: each is the fields of a span, such as `b = { font = bold }` or `coin = { image = frame }`.
---@param text string
---@param tags? table<string, ghost.Span>
---@return ghost.Span[] spans
function ghost.markup.parse(text, tags) end

---Makes a player's text safe to put in markup: it shows as it was typed, and its direction does not spill into the text around it.
---@param text string|number
---@return string markup
function ghost.markup.quote(text) end

---The player's mods, for a game whose `game.json` has `"mods"`. A mod that fails is stopped and gets a `problem`, and the game plays on.
---@class ghost.mods
ghost.mods = {}

---Calls the function `name` of each loaded mod that has one, protected.
---@param name string
---@param ... any
function ghost.mods.call(name, ...) end

---A new list of the mods that were found; a later one lies above an earlier. Each has its `name`; `info`, which is its `mod.json`; a `title`; `enabled`, which is its switch for the next start; `active`, if it is mounted now; and its `problem`, if any.
---@return table[] mods
function ghost.mods.list() end

---Runs an active mod's `mod.lua`, protected and with globals of its own, to which `globals` are added. Returns the table that the file returns, or else its globals. After a failure it returns nil and the problem. A mod loads only once.
---@param name string
---@param globals? table
---@return table? module
---@return string? problem
function ghost.mods.load(name, globals) end

---Loads every active mod that has a `mod.lua`, in order.
---@param globals? table
function ghost.mods.load_all(globals) end

---Calls a function that a loaded mod has given to the game, as `ghost.app.protect` does. A failure stops that mod, and a stopped mod's function is not called.
---@param name string
---@param f function
---@param ... any
---@return boolean ok
---@return any ...
function ghost.mods.protect(name, f, ...) end

---Switches a mod on or off. The choice is kept in the save folder, and applies from the next start, as by `ghost.app.restart`.
---@param name string
---@param enabled boolean
function ghost.mods.set_enabled(name, enabled) end

---Puts the named mods in this order, below any that are left out. It is kept and applied as a switch is.
---@param names string[]
function ghost.mods.set_order(names) end

---Online play. A match starts the game afresh on every machine, and gives each player's input to `ghost.input` under their number.
---@class ghost.net
---@field local_player integer? # Who plays on this machine: nil for a spectator, and 1 offline. In a match, for `draw` only.
---@field ping number # Seconds to the host or the relay and back. For `draw` only.
---@field players integer? # How many the match is for. Nil offline.
ghost.net = {}

---What the lobby starts with. The player can change all but the two tables.
---@class ghost.LobbyOptions
---@field players? integer # How many play in a match that is opened here.
---@field name? string # The player's name.
---@field address? string # An address to host at or to join, such as `"192.168.1.5:7777"`.
---@field room? string # A room's code.
---@field data? table # For every machine, if the room is opened here: see `ghost.net.data`. Up to 8 kB.
---@field profile? table # This player's choices: see `ghost.net.profile`. Up to 1 kB.

---A new copy of the `data` that the room's opener gave to the lobby, or an empty table.
---@return table data
function ghost.net.data() end

---Ends the match after this tick, and returns everyone to the lobby. Offline it restarts the game.
function ghost.net.finish() end

---Takes that player's machine out of the match. Offline it does nothing.
---@param player integer
function ghost.net.leave(player) end

---Opens the lobby after this tick, where the player hosts or joins a match. The game stands still until they close it. It needs `online` in `game.json`.
---@param options? ghost.LobbyOptions
function ghost.net.lobby(options) end

---The player's name, or nil if they are not in the match at present.
---@param player integer
---@return string? name
function ghost.net.name(player) end

---Where the player's own mouse points, if `game.json` shares it. Offline, the mouse.
---@param player integer
---@return number x
---@return number y
function ghost.net.pointer(player) end

---A new copy of the `profile` that the player gave to the lobby, or an empty table.
---@param player integer
---@return table profile
function ghost.net.profile(player) end

---Smooth random values from 0 to 1 (simplex noise), for terrain, wind and flicker. A value depends only on the arguments.
---@class ghost.noise
ghost.noise = {}

---A rectangle of layered noise, one unit a cell.
---@class ghost.NoiseGridOptions
---@field width integer # Columns.
---@field height integer # Rows.
---@field x? number # Where the first column is. Default 0.
---@field y? number # Where the first row is. Default 0.
---@field seed? integer # Picks the pattern. Default 0.
---@field scale? number # About how wide the largest features are. Default 1.
---@field octaves? integer # Layers, each finer and fainter than the last: 1 to 16. Default 4.
---@field gain? number # Each layer's amplitude relative to the last: 0 to 1. Default 0.5.
---@field lacunarity? number # Each layer's frequency relative to the last. Default 2.
---@field z? number # A third coordinate, such as time. Default 0.

---Layers of noise.
---@class ghost.NoiseOptions
---@field seed? integer # Picks the pattern. Default 0.
---@field scale? number # About how wide the largest features are. Default 1.
---@field octaves? integer # Layers, each finer and fainter than the last: 1 to 16. Default 4.
---@field gain? number # Each layer's amplitude relative to the last: 0 to 1. Default 0.5.
---@field lacunarity? number # Each layer's frequency relative to the last. Default 2.
---@field z? number # A third coordinate, such as time. Default 0.

---One layer of noise, whose features are about one unit across.
---@param x number
---@param y? number
---@param z? number
---@param seed? integer
---@return number value
function ghost.noise.at(x, y, z, seed) end

---Several octaves summed. Values cluster around 0.5.
---@param x number
---@param y number
---@param options? ghost.NoiseOptions
---@return number value
function ghost.noise.fractal(x, y, options) end

---What `fractal` gives for each cell of a rectangle. Cell x, y is at `y * width + x + 1`.
---@param options ghost.NoiseGridOptions
---@return number[] values
function ghost.noise.grid(options) end

---The game's files: its own folder or archive, and whatever is mounted over it. The mount of the highest priority wins a name, and the newest among equals.
---@class ghost.pak
ghost.pak = {}

---A mounted archive or folder.
---@class ghost.Pak
---@field path string # The path that it was mounted by.
---@field at string # The folder its files appear in; `""` is the root.
---@field scope string # The scope it belongs to.
---@field priority integer # The priority that it was mounted with.
---@field format string # `folder`, `ghost`, `classic`, `zip`, `7z`, `tar`, `quake`, `wad`, `grp`, `hog`, `mvl`, `slb`, `vdf` or `iso`.
---@field alive boolean # False once it has ended. Always readable.

---How `ghost.pak.mount` mounts.
---@class ghost.MountOptions
---@field at? string # The folder that its files appear in. The default is the root.
---@field scope? string # Groups paks to unmount together. The default is `global`.
---@field priority? integer # A higher one wins a name, and the newest among equals. The default is 0. Mods lie above any.
---@field key? string # The passphrase of an encrypted pak, or the public key of a signed one: the text of its `.pub` file, or that file's name in the game.
---@field public_key? string # The public key, for a pak that is both signed and encrypted.

---Every file at any depth below a folder, sorted, as full paths.
---@param dir? string
---@return string[] names
function ghost.pak.files(dir) end

---Whether a file has this name. Case matters.
---@param name string
---@return boolean found
function ghost.pak.has(name) end

---Whether a folder has this name.
---@param name string
---@return boolean found
function ghost.pak.has_folder(name) end

---The files and folders directly in a folder of any mount, sorted, as names without a path. A missing folder gives an empty list.
---@param dir? string
---@return string[] names
function ghost.pak.list(dir) end

---Mounts an archive or a folder from the game's files or its save folder. Loaded assets that it replaces change at once.
---@param path string
---@param options? ghost.MountOptions
---@return ghost.Pak pak
function ghost.pak.mount(path, options) end

---All that is mounted, or all in one scope, the lowest first.
---@param scope? string
---@return ghost.Pak[] paks
function ghost.pak.mounts(scope) end

---In a browser, starts to download a pak that `mount` would otherwise wait for. Returns how much has come, from 0 to 1; elsewhere, always 1. Call it again to follow it.
---@param path string
---@return number progress
function ghost.pak.preload(path) end

---The whole file, byte for byte. Raises if it is missing or corrupt.
---@param name string
---@return string bytes
function ghost.pak.read(name) end

---The path of the mount that serves a file, and the mount itself; nil if none does.
---@param name string
---@return string? path
---@return ghost.Pak? pak
function ghost.pak.source(name) end

---Unmounts a pak and frees its assets. Their handles fall back to another mount of the same name, or are released until one returns.
---@param pak ghost.Pak
function ghost.pak.unmount(pak) end

---Unmounts every pak in a scope. The game's own files stay.
---@param scope string
---@return integer count
function ghost.pak.unmount_scope(scope) end

---Emitters of particles, which Ghost moves and draws.
---@class ghost.particles
---@field count integer # How many particles are alive.
ghost.particles = {}

---A source of particles, with those that it has made.
---@class ghost.Emitter
---@field x number # Relative to its entity, if it has one.
---@field y number # Relative to its entity, if it has one.
---@field count integer # How many of its particles are alive.
---@field emitting boolean # Whether it has been started, and has not stopped or run its duration.
---@field alive boolean # False once it has ended. Always readable.

---What an emitter starts as.
---@class ghost.EmitterOptions
---@field effect? ghost.ParticleEffect # Default settings, which other options override.
---@field x? number # Relative to the entity, if there is one.
---@field y? number # Relative to the entity, if there is one.
---@field entity? ghost.Entity # It moves and turns with this entity, and stops when that goes.
---@field emitting? boolean # False: it waits for `start`.
---@field once? boolean # It destroys itself when it has stopped and its particles are gone.
---@field owner? ghost.Entity|ghost.Scene|table # It ends when this entity or scene does.
---@field image? ghost.Texture|ghost.Canvas|ghost.Frame|ghost.Animation # By default a white square of 4 pixels. An animation plays once in a life.
---@field rate? number # Particles a second.
---@field burst? integer # Particles at each start.
---@field duration? number # Seconds from a start until it stops. 0, the default, is for ever.
---@field max? integer # The most particles alive at once.
---@field warm_up? number # Seconds to simulate when it is created, up to 30.
---@field shape? "rect"|"ellipse"|"ring" # Of the area.
---@field area? number[] # `{width, height}` of the spawn area, centred on the emitter.
---@field direction? number # Radians, clockwise from the right.
---@field spread? number # The width of the emission cone, in radians. A full circle by default.
---@field outward? boolean # Directions count from the line away from the area's centre.
---@field lifetime? number|number[] # Seconds, or `{min, max}`. 1 by default.
---@field speed? number|number[] # Pixels a second. 100 by default.
---@field size? number|number[] # Scales the image.
---@field angle? number|number[] # Of the image at birth.
---@field spin? number|number[] # Radians a second.
---@field gravity? number[] # `{x, y}` in pixels a second squared.
---@field drag? number # At 1, a particle loses about two thirds of its speed in a second.
---@field radial? number # Acceleration away from the emitter; below zero, towards it.
---@field tangential? number # Acceleration clockwise around the emitter.
---@field sizes? number[] # Up to 8 factors of the size, evenly spaced over a life.
---@field colors? number[][] # Up to 8 of `{r, g, b}` or `{r, g, b, a}`, evenly spaced over a life.
---@field blend? string # A blend mode, such as `"add"`, used in place of the pen's.
---@field face_motion? boolean # The image's right side points the way the particle moves.
---@field relative? boolean # Particles move with the emitter, and are not left behind.

---What can be changed about an emitter.
---@class ghost.EmitterSettings
---@field image? ghost.Texture|ghost.Canvas|ghost.Frame|ghost.Animation # By default a white square of 4 pixels. An animation plays once in a life.
---@field rate? number # Particles a second.
---@field burst? integer # Particles at each start.
---@field duration? number # Seconds from a start until it stops. 0, the default, is for ever.
---@field max? integer # The most particles alive at once.
---@field warm_up? number # Seconds to simulate when it is created, up to 30.
---@field shape? "rect"|"ellipse"|"ring" # Of the area.
---@field area? number[] # `{width, height}` of the spawn area, centred on the emitter.
---@field direction? number # Radians, clockwise from the right.
---@field spread? number # The width of the emission cone, in radians. A full circle by default.
---@field outward? boolean # Directions count from the line away from the area's centre.
---@field lifetime? number|number[] # Seconds, or `{min, max}`. 1 by default.
---@field speed? number|number[] # Pixels a second. 100 by default.
---@field size? number|number[] # Scales the image.
---@field angle? number|number[] # Of the image at birth.
---@field spin? number|number[] # Radians a second.
---@field gravity? number[] # `{x, y}` in pixels a second squared.
---@field drag? number # At 1, a particle loses about two thirds of its speed in a second.
---@field radial? number # Acceleration away from the emitter; below zero, towards it.
---@field tangential? number # Acceleration clockwise around the emitter.
---@field sizes? number[] # Up to 8 factors of the size, evenly spaced over a life.
---@field colors? number[][] # Up to 8 of `{r, g, b}` or `{r, g, b, a}`, evenly spaced over a life.
---@field blend? string # A blend mode, such as `"add"`, used in place of the pen's.
---@field face_motion? boolean # The image's right side points the way the particle moves.
---@field relative? boolean # Particles move with the emitter, and are not left behind.

---Emits particles at once, where the emitter is or at a point of the world.
---@param emitter ghost.Emitter
---@param count integer
---@param x? number
---@param y? number
function ghost.particles.burst(emitter, count, x, y) end

---Removes an emitter's particles.
---@param emitter ghost.Emitter
function ghost.particles.clear(emitter) end

---Changes the settings that are given. They outlast a reload of its effect.
---@param emitter ghost.Emitter
---@param settings ghost.EmitterSettings
function ghost.particles.configure(emitter, settings) end

---Destroys an emitter with its particles. Does nothing to a dead one.
---@param emitter ghost.Emitter
function ghost.particles.destroy(emitter) end

---Makes an emitter and starts it. `ghost.render.particles` draws it.
---@param options? ghost.EmitterOptions
---@return ghost.Emitter emitter
function ghost.particles.emitter(options) end

---Moves an emitter. What it emits in this tick is spread along the way.
---@param emitter ghost.Emitter
---@param x number
---@param y number
function ghost.particles.set_position(emitter, x, y) end

---Emits its `burst`, and then at its `rate` for its `duration`.
---@param emitter ghost.Emitter
function ghost.particles.start(emitter) end

---Stops emitting; its particles live on. Does nothing to a dead emitter.
---@param emitter ghost.Emitter
function ghost.particles.stop(emitter) end

---Pathfinding on a grid of squares or hexagons. Results are deterministic.
---@class ghost.path
ghost.path = {}

---A map to search. Columns and rows count from 0.
---@class ghost.PathGrid
---@field width integer # Columns.
---@field height integer # Rows.
---@field cost (number|boolean)[]|fun(x: integer, y: integer, from_x: integer, from_y: integer): (number|boolean|nil) # What it costs to enter a cell: a list with cell x, y at `y * width + x + 1`, or a function, which may only read. `true` is 1; `false`, nil and `math.huge` are walls.
---@field layout? "square"|"diagonal"|"odd_rows"|"even_rows"|"odd_columns"|"even_columns" # `"square"`, the default, has four steps. `"diagonal"` adds four that cost 1.41 times as much and cut no wall's corner. The rest are hexagons, as in `ghost.hex`.
---@field least_cost? number # No cell costs less. Default 1.

---A cell that can be reached.
---@class ghost.PathStep
---@field x integer # Its column.
---@field y integer # Its row.
---@field cost number # The total cost from the start.

---The cheapest path between two cells, excluding the start and including the goal. Nil if there is none, or none within `budget`.
---@param grid ghost.PathGrid
---@param x1 integer
---@param y1 integer
---@param x2 integer
---@param y2 integer
---@param budget? number
---@return ghost.PathStep[]? steps
---@return number? cost
function ghost.path.find(grid, x1, y1, x2, y2, budget) end

---Every cell that can be reached for `budget` or less, cheapest first. The first is the start.
---@param grid ghost.PathGrid
---@param x integer
---@param y integer
---@param budget? number
---@return ghost.PathStep[] cells
function ghost.path.reach(grid, x, y, budget) end

---Rigid bodies, joints, characters and queries, in pixels, seconds and radians.
---@class ghost.physics
---@field body_count integer # How many bodies there are.
---@field gravity_x number # Gravity to the right.
---@field gravity_y number # Gravity downwards.
---@field joint_count integer # How many joints there are.
---@field solver string # Such as `"Box2D 3.1.1"`.
ghost.physics = {}

---A rigid body. In `draw`, its position and angle are interpolated.
---@class ghost.Body
---@field x number # Its centre.
---@field y number # Its centre.
---@field angle number # Clockwise, from -pi to pi.
---@field vx number # Pixels a second.
---@field vy number # Pixels a second.
---@field spin number # Radians a second.
---@field entity ghost.Entity? # The entity that owns it.
---@field type string # Such as `"dynamic"`.
---@field mass number # 0 if static or kinematic.
---@field inertia number # Mass times square pixels.
---@field gravity_scale number # Multiplies gravity.
---@field enabled boolean # It is simulated.
---@field awake boolean # It has not come to rest.
---@field layer string # The layer of its first shape.
---@field sensor boolean # Its first shape is a sensor.
---@field on_ground boolean # A character is on the ground.
---@field ground ghost.Body? # What a character stands on.
---@field ground_nx number # The normal of that ground.
---@field ground_ny number # The normal of that ground.
---@field wall integer # The side on which a character touches a wall: -1, 0 or 1.
---@field on_ceiling boolean # A ceiling stopped a character in the last tick.
---@field crushed boolean # A character is squeezed between things, and has no room.
---@field alive boolean # False once it has ended. Always readable.

---A joint. It is destroyed with either of its bodies.
---@class ghost.Joint
---@field type string # Such as `"revolute"`.
---@field body ghost.Body # The body that it holds.
---@field to ghost.Body? # The other body, or nil for the world.
---@field x number # The anchor on `body`, in the world.
---@field y number # The anchor on `body`, in the world.
---@field to_x number # The other anchor, or the target.
---@field to_y number # The other anchor, or the target.
---@field angle number # How far `body` has turned relative to `to` since the joint was made, from -pi to pi.
---@field translation number # The travel along the axis. Without an axis, the distance between the anchors.
---@field force number # Its reaction force in the last tick. Destroy it above some value to make it breakable.
---@field alive boolean # False once it has ended. Always readable.

---One shape of a body.
---@class ghost.Shape
---@field body ghost.Body # The body that it is part of.
---@field kind string # Such as `"circle"`.
---@field layer string # Its layer.
---@field sensor boolean # It blocks nothing.
---@field one_way boolean # It blocks only from above.
---@field density number # Its density.
---@field friction number # Its friction.
---@field bounce number # Its bounce.
---@field alive boolean # False once it has ended. Always readable.

---A body, with one shape or a list of them.
---@class ghost.BodyOptions
---@field x? number # Its centre.
---@field y? number # Its centre.
---@field angle? number # Radians, clockwise.
---@field vx? number # Pixels a second.
---@field vy? number # Pixels a second.
---@field spin? number # Radians a second.
---@field shapes? ghost.ShapeOptions[] # More shapes. They take the body's material as their default.
---@field owner? ghost.Entity|ghost.Scene|table # It ends when this entity or scene does.
---@field type? "dynamic"|"static"|"kinematic"|"character" # Dynamic by default.
---@field mass? number # Its mass, in place of what the densities give. 0 goes back to that.
---@field damping? number # How quickly it loses speed, a second. 0 by default.
---@field angular_damping? number # How quickly it loses spin, a second. 0 by default.
---@field gravity_scale? number # Multiplies gravity. 1 by default.
---@field max_speed? number # Greater speeds are cut to this. None by default.
---@field fixed_rotation? boolean # It never spins.
---@field bullet? boolean # However fast, it never misses a moving body or sensor in its path.
---@field sleep? boolean # It may stop being simulated while at rest. True by default.
---@field enabled? boolean # False keeps it out of the simulation and of queries.
---@field max_slope? number # A character's steepest ground: 0.8 radians by default, 0 top-down.
---@field step_height? number # The highest step that a character walks up. 8 by default.
---@field corner_slip? number # How far a character moves aside to pass a corner. 4 by default.
---@field circle? number # A circle of this radius.
---@field box? number[] # A box: `{width, height}`.
---@field capsule? number[] # `{width, height}`, round at the ends of the longer side.
---@field polygon? number[] # `{x1, y1, x2, y2, ...}`, convex or not, in either winding.
---@field segment? number[] # A line: `{x1, y1, x2, y2}`.
---@field chain? number[] # Joined lines with no seams, for terrain: `{x1, y1, x2, y2, ...}`.
---@field loop? boolean # The chain's last point joins its first.
---@field one_sided? boolean # A chain's edge that runs left to right blocks only from above.
---@field offset? number[] # `{x, y}` of the shape, from the body's own position.
---@field density? number # 1 by default, at which a square of 64 pixels has a mass of 1.
---@field friction? number # 0.3 by default. 0 is ice.
---@field bounce? number # Restitution: the fraction of speed kept in a bounce. 0 by default.
---@field sensor? boolean # Reports contacts, and blocks nothing.
---@field one_way? boolean # Blocks only what comes from above.
---@field layer? string # Its collision layer: any name. `"default"` by default.
---@field collides_with? string|string[] # The layers it collides with. All by default.
---@field ignores? string|string[] # Layers it passes through.

---Changes to a body. A material applies to all of its shapes.
---@class ghost.BodySettings
---@field type? "dynamic"|"static"|"kinematic"|"character" # Dynamic by default.
---@field mass? number # Its mass, in place of what the densities give. 0 goes back to that.
---@field damping? number # How quickly it loses speed, a second. 0 by default.
---@field angular_damping? number # How quickly it loses spin, a second. 0 by default.
---@field gravity_scale? number # Multiplies gravity. 1 by default.
---@field max_speed? number # Greater speeds are cut to this. None by default.
---@field fixed_rotation? boolean # It never spins.
---@field bullet? boolean # However fast, it never misses a moving body or sensor in its path.
---@field sleep? boolean # It may stop being simulated while at rest. True by default.
---@field enabled? boolean # False keeps it out of the simulation and of queries.
---@field max_slope? number # A character's steepest ground: 0.8 radians by default, 0 top-down.
---@field step_height? number # The highest step that a character walks up. 8 by default.
---@field corner_slip? number # How far a character moves aside to pass a corner. 4 by default.
---@field density? number # 1 by default, at which a square of 64 pixels has a mass of 1.
---@field friction? number # 0.3 by default. 0 is ice.
---@field bounce? number # Restitution: the fraction of speed kept in a bounce. 0 by default.
---@field sensor? boolean # Reports contacts, and blocks nothing.
---@field one_way? boolean # Blocks only what comes from above.
---@field layer? string # Its collision layer: any name. `"default"` by default.
---@field collides_with? string|string[] # The layers it collides with. All by default.
---@field ignores? string|string[] # Layers it passes through.

---A joint. Points and the axis are in world coordinates at the time it is created.
---@class ghost.JointOptions
---@field type "distance"|"revolute"|"prismatic"|"weld"|"wheel"|"motor"|"mouse" # A rod, spring or rope; a hinge; a slider; glue; a hinge on a sprung slider; a drive to a place and angle; a drag towards a point.
---@field body ghost.Body # The body that it holds. Angles, travel and motors are this one's.
---@field to? ghost.Body # What that is joined to. The world by default.
---@field anchor? number[] # `{x, y}` at which it holds `body`. Its centre by default.
---@field to_anchor? number[] # `{x, y}` at which it holds `to`. By default `anchor`, or for a distance joint the centre of `to`.
---@field axis? number[] # `{x, y}` along which it slides: `{1, 0}` by default, or `{0, 1}` for a wheel.
---@field collide? boolean # The two bodies still collide with each other.
---@field length? number # Distance: its length at rest. By default, the anchors' distance.
---@field limits? number[]|false # `{lower, upper}`: a hinge's angle, a slider's or a wheel's travel, or a distance joint's length, which makes it a rope.
---@field motor_speed? number|false # Revolute, prismatic and wheel: runs a motor at this speed.
---@field max_force? number # Prismatic, motor and mouse: its maximum force.
---@field max_torque? number # Revolute, wheel and motor: its maximum torque.
---@field hertz? number # The stiffness of its spring, as a frequency. 0 is no spring.
---@field damping_ratio? number # Of the spring: 0 swings for ever, 1 not at all. 0.7 by default.
---@field target? number[] # Mouse: `{x, y}` in the world. Motor: `{x, y}` in the frame of `to`.
---@field target_angle? number # Motor: the angle to turn to, relative to `to`.

---Changes to a joint. `false` turns limits or a motor off.
---@class ghost.JointSettings
---@field length? number # Distance: its length at rest. By default, the anchors' distance.
---@field limits? number[]|false # `{lower, upper}`: a hinge's angle, a slider's or a wheel's travel, or a distance joint's length, which makes it a rope.
---@field motor_speed? number|false # Revolute, prismatic and wheel: runs a motor at this speed.
---@field max_force? number # Prismatic, motor and mouse: its maximum force.
---@field max_torque? number # Revolute, wheel and motor: its maximum torque.
---@field hertz? number # The stiffness of its spring, as a frequency. 0 is no spring.
---@field damping_ratio? number # Of the spring: 0 swings for ever, 1 not at all. 0.7 by default.
---@field target? number[] # Mouse: `{x, y}` in the world. Motor: `{x, y}` in the frame of `to`.
---@field target_angle? number # Motor: the angle to turn to, relative to `to`.

---Which parts of a layer are solid, and what they are made of.
---@class ghost.MapBodyOptions
---@field x? number # Where the map's top left is.
---@field y? number # Where the map's top left is.
---@field tiles? integer[] # Only tiles of these ids, or IntGrid cells of these values.
---@field property? string # Only tiles or objects that have this property, and not as false.
---@field shapes? boolean # False fills the cell of a tile that has collision shapes.
---@field friction? number # As for `body`.
---@field bounce? number # As for `body`.
---@field one_way? boolean # Blocks only what comes from above.
---@field layer? string # Its collision layer, as for `body`.
---@field collides_with? string|string[] # As for `body`.
---@field ignores? string|string[] # As for `body`.
---@field owner? ghost.Entity|ghost.Scene|table # It ends when this entity or scene does.

---Changes to a shape.
---@class ghost.Material
---@field density? number # 1 by default, at which a square of 64 pixels has a mass of 1.
---@field friction? number # 0.3 by default. 0 is ice.
---@field bounce? number # Restitution: the fraction of speed kept in a bounce. 0 by default.
---@field sensor? boolean # Reports contacts, and blocks nothing.
---@field one_way? boolean # Blocks only what comes from above.
---@field layer? string # Its collision layer: any name. `"default"` by default.
---@field collides_with? string|string[] # The layers it collides with. All by default.
---@field ignores? string|string[] # Layers it passes through.

---One shape of a body.
---@class ghost.ShapeOptions
---@field circle? number # A circle of this radius.
---@field box? number[] # A box: `{width, height}`.
---@field capsule? number[] # `{width, height}`, round at the ends of the longer side.
---@field polygon? number[] # `{x1, y1, x2, y2, ...}`, convex or not, in either winding.
---@field segment? number[] # A line: `{x1, y1, x2, y2}`.
---@field chain? number[] # Joined lines with no seams, for terrain: `{x1, y1, x2, y2, ...}`.
---@field loop? boolean # The chain's last point joins its first.
---@field one_sided? boolean # A chain's edge that runs left to right blocks only from above.
---@field offset? number[] # `{x, y}` of the shape, from the body's own position.
---@field angle? number # Its angle within the body.
---@field density? number # 1 by default, at which a square of 64 pixels has a mass of 1.
---@field friction? number # 0.3 by default. 0 is ice.
---@field bounce? number # Restitution: the fraction of speed kept in a bounce. 0 by default.
---@field sensor? boolean # Reports contacts, and blocks nothing.
---@field one_way? boolean # Blocks only what comes from above.
---@field layer? string # Its collision layer: any name. `"default"` by default.
---@field collides_with? string|string[] # The layers it collides with. All by default.
---@field ignores? string|string[] # Layers it passes through.

---Adds a shape to a body.
---@param body ghost.Body
---@param options ghost.ShapeOptions
---@return ghost.Shape shape
function ghost.physics.add_shape(body, options) end

---Changes a body's spin by the impulse divided by its inertia.
---@param body ghost.Body
---@param impulse number
function ghost.physics.angular_impulse(body, impulse) end

---Lists every body. Given `into`, it refills and returns that table.
---@param into? ghost.Body[]
---@return ghost.Body[] bodies
function ghost.physics.bodies(into) end

---Lists the bodies that overlap a circle. A radius of 0 finds all at a point. Given `into`, it refills and returns that table.
---@param x number
---@param y number
---@param radius number
---@param layers? string|string[]
---@param into? ghost.Body[]
---@return ghost.Body[] bodies
function ghost.physics.bodies_in_circle(x, y, radius, layers, into) end

---Lists the bodies that overlap a rectangle, given by its top left corner. Given `into`, it refills and returns that table.
---@param x number
---@param y number
---@param width number
---@param height number
---@param layers? string|string[]
---@param into? ghost.Body[]
---@return ghost.Body[] bodies
function ghost.physics.bodies_in_rect(x, y, width, height, layers, into) end

---Lists the other bodies that overlap one shape, on the layers it collides with. Given `into`, it refills and returns that table.
---@param shape ghost.Shape
---@param into? ghost.Body[]
---@return ghost.Body[] bodies
function ghost.physics.bodies_in_shape(shape, into) end

---Makes a body.
---@param options ghost.BodyOptions
---@return ghost.Body body
function ghost.physics.body(options) end

---Finds the body at a point. Of several, one that can move comes before a static one.
---@param x number
---@param y number
---@param layers? string|string[]
---@return ghost.Body? body
function ghost.physics.body_at(x, y, layers) end

---Finds the first thing that a body would collide with if it moved by `dx`, `dy`.
---@param body ghost.Body
---@param dx number
---@param dy number
---@return ghost.Body? body
---@return number? x
---@return number? y
---@return number? nx
---@return number? ny
---@return number? fraction
function ghost.physics.cast_body(body, dx, dy) end

---As `raycast`, for a box whose centre follows the line.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param width number
---@param height number
---@param layers? string|string[]
---@param ignore? ghost.Body
---@return ghost.Body? body
---@return number? x
---@return number? y
---@return number? nx
---@return number? ny
---@return number? fraction
function ghost.physics.cast_box(x1, y1, x2, y2, width, height, layers, ignore) end

---As `raycast`, for a circle whose centre follows the line.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param radius number
---@param layers? string|string[]
---@param ignore? ghost.Body
---@return ghost.Body? body
---@return number? x
---@return number? y
---@return number? nx
---@return number? ny
---@return number? fraction
function ghost.physics.cast_circle(x1, y1, x2, y2, radius, layers, ignore) end

---Changes the given settings of a body, and leaves the rest.
---@param body ghost.Body
---@param settings ghost.BodySettings
function ghost.physics.configure(body, settings) end

---Changes the given settings of a joint, and leaves the rest.
---@param joint ghost.Joint
---@param settings ghost.JointSettings
function ghost.physics.configure_joint(joint, settings) end

---Changes the given parts of one shape's material.
---@param shape ghost.Shape
---@param material ghost.Material
function ghost.physics.configure_shape(shape, material) end

---Lists the bodies that a body touches. Given `into`, it refills and returns that table.
---@param body ghost.Body
---@param into? ghost.Body[]
---@return ghost.Body[] bodies
function ghost.physics.contacts(body, into) end

---Destroys a body with its shapes and joints, or one shape, or one joint. Does nothing if it is already gone.
---@param object ghost.Body|ghost.Shape|ghost.Joint
function ghost.physics.destroy(object) end

---Outlines every body and joint, or one body. Static bodies are green, kinematic blue, dynamic pink or grey when asleep, characters orange, sensors yellow and one-way shapes cyan.
---@param body? ghost.Body
function ghost.physics.draw(body) end

---Lets a body fall through the one-way platform that it stands on.
---@param body ghost.Body
function ghost.physics.drop_through(body) end

---Pushes a body for this tick, at its centre of mass or at a point in the world.
---@param body ghost.Body
---@param x number
---@param y number
---@param at_x? number
---@param at_y? number
function ghost.physics.force(body, x, y, at_x, at_y) end

---Changes a body's velocity by the impulse divided by its mass. A point in the world that is off its centre of mass spins it too.
---@param body ghost.Body
---@param x number
---@param y number
---@param at_x? number
---@param at_y? number
function ghost.physics.impulse(body, x, y, at_x, at_y) end

---Joins a body to another, or to the world.
---@param options ghost.JointOptions
---@return ghost.Joint joint
function ghost.physics.joint(options) end

---Makes one static body from a layer's tiles or objects, merged into chains with no seams to catch on. It follows changed tiles, and the map's file.
---@param map ghost.Map
---@param layer string|integer
---@param options? ghost.MapBodyOptions
---@return ghost.Body body
function ghost.physics.map_body(map, layer, options) end

---Moves a kinematic body there in the course of this tick. It carries its riders and pushes what is in its way, and then stands still.
---@param body ghost.Body
---@param x number
---@param y number
---@param angle? number
function ghost.physics.move_to(body, x, y, angle) end

---Finds the first body on a line, with the point, the surface's normal and the fraction of the line before the hit. It passes through sensors, and out of a shape that it starts inside.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param layers? string|string[]
---@param ignore? ghost.Body
---@return ghost.Body? body
---@return number? x
---@return number? y
---@return number? nx
---@return number? ny
---@return number? fraction
function ghost.physics.raycast(x1, y1, x2, y2, layers, ignore) end

---Turns a body at once.
---@param body ghost.Body
---@param angle number
function ghost.physics.set_angle(body, angle) end

---Takes a body out of the simulation and of queries, or puts it back as it was.
---@param body ghost.Body
---@param enabled boolean
function ghost.physics.set_enabled(body, enabled) end

---Sets gravity, in pixels a second each second. It starts at zero.
---@param x number
---@param y number
function ghost.physics.set_gravity(x, y) end

---Runs the motor of a revolute, prismatic or wheel joint. 0 brakes, and nil lets it run free.
---@param joint ghost.Joint
---@param speed? number
function ghost.physics.set_motor(joint, speed) end

---Puts a body somewhere at once. It keeps its velocity.
---@param body ghost.Body
---@param x number
---@param y number
function ghost.physics.set_position(body, x, y) end

---Sets how fast a body turns, in radians a second.
---@param body ghost.Body
---@param spin number
function ghost.physics.set_spin(body, spin) end

---Moves the target of a mouse or motor joint.
---@param joint ghost.Joint
---@param x number
---@param y number
---@param angle? number
function ghost.physics.set_target(joint, x, y, angle) end

---Shares each step among threads, which helps with thousands of bodies. Results are the same for every count. Call it once, in `init`. It uses at most one thread for each processor, and Box2D 2.4 only one.
---@param count integer
function ghost.physics.set_threads(count) end

---Sets a body's velocity, cut to its `max_speed` if it has one. A static body ignores it.
---@param body ghost.Body
---@param vx number
---@param vy number
function ghost.physics.set_velocity(body, vx, vy) end

---Lists a body's shapes, oldest first.
---@param body ghost.Body
---@return ghost.Shape[] shapes
function ghost.physics.shapes(body) end

---Applies a torque for this tick.
---@param body ghost.Body
---@param torque number
function ghost.physics.torque(body, torque) end

---Whether the contact of two bodies has begun and not ended.
---@param a ghost.Body
---@param b ghost.Body
---@return boolean touching
function ghost.physics.touching(a, b) end

---Wakes a body that has come to rest.
---@param body ghost.Body
function ghost.physics.wake(body) end

---The maker's own native code, or on the web their JavaScript, as for a store's achievements. A replay makes no calls, and hears the recorded answers.
---@class ghost.plugin
---@field available boolean # Whether a plug-in has opened.
ghost.plugin = {}

---Sends the plug-in a message. Does nothing if there is none.
---@param name string
---@param text? string
function ghost.plugin.call(name, text) end

---The plural forms of counts in each language, by the cardinal rules of Unicode's CLDR 48.
---@class ghost.plural
ghost.plural = {}

---The form that a count takes in a language such as `"pl"` or `"pt-BR"`.
---@param language string
---@param count number
---@return "zero"|"one"|"two"|"few"|"many"|"other" form
function ghost.plural.form(language, count) end

---Where a frame's time goes. It is off until `set_enabled`, `--profile` or the overlay turns it on, and never changes a run.
---@class ghost.profiler
ghost.profiler = {}

---Starts timing a zone. Zones nest, and one left open ends when the game's callback returns.
---@param name string
function ghost.profiler.begin_zone(name) end

---Ends the innermost open zone.
function ghost.profiler.end_zone() end

---Prints the recent frames' mean times, the longest zones and the hottest functions.
function ghost.profiler.report() end

---Turns the profiler on, with fresh figures, or off.
---@param enabled boolean
function ghost.profiler.set_enabled(enabled) end

---Seeded streams of random numbers, independent of `math.random` and of each other. `draw` may use only a stream that it made itself.
---@class ghost.random
ghost.random = {}

---The state of a stream: a plain table, which can be copied and saved.
---@class ghost.RandomStream

---True with that probability, from 0 to 1.
---@param stream ghost.RandomStream
---@param probability number
---@return boolean happened
function ghost.random.chance(stream, probability) end

---An integer from `low` to `high`, both included; with one bound, from 1.
---@param stream ghost.RandomStream
---@param low integer
---@param high? integer
---@return integer value
function ghost.random.integer(stream, low, high) end

---A normally distributed number. The defaults are 0 and 1.
---@param stream ghost.RandomStream
---@param mean? number
---@param deviation? number
---@return number value
function ghost.random.normal(stream, mean, deviation) end

---A number from `low` up to `high`. With one bound it starts at 0; with none it ends at 1.
---@param stream ghost.RandomStream
---@param low? number
---@param high? number
---@return number value
function ghost.random.number(stream, low, high) end

---One of a list's items, each as likely as its weight. Nil if there is none to pick.
---@param stream ghost.RandomStream
---@param list any[]
---@param weights? number[]
---@return any item
---@return integer? place
function ghost.random.pick(stream, list, weights) end

---Puts a list in a random order, in place, and returns it.
---@param stream ghost.RandomStream
---@param list any[]
---@return any[] list
function ghost.random.shuffle(stream, list) end

---A new stream. Without a seed it takes one from `math.random`. Branches of one seed, such as `"map"` and `"loot"`, are independent.
---@param seed? integer|string
---@param branch? integer|string
---@return ghost.RandomStream stream
function ghost.random.stream(seed, branch) end

---Draws on the screen or a canvas. The pen (the draw state) is reset before and after each `draw`.
---@class ghost.render
ghost.render = {}

---An image that can be drawn on.
---@class ghost.Canvas
---@field width integer # In pixels.
---@field height integer # In pixels.
---@field float boolean # Whether it was made as a float canvas.
---@field pixel_scale number # In `draw`, how many pixels a `sharp` canvas has for one of the game's. Otherwise 1.
---@field alive boolean # False once it has ended. Always readable.

---Triangles that stay on the GPU.
---@class ghost.Geometry
---@field triangle_count integer # How many triangles it has.
---@field alive boolean # False once it has ended. Always readable.

---Text that is laid out once and drawn many times.
---@class ghost.Label
---@field text string # Without its looks and pictures.
---@field width integer # The width it wraps at, or else that of its longest line.
---@field height integer # Of its lines, in pixels.
---@field lines integer # How many there are, once wrapped.
---@field size integer # Of its font, once shrunk to fit.
---@field length integer # In letters, as a reader counts them. A picture is one.
---@field shown integer # How many of its letters are drawn.
---@field alive boolean # False once it has ended. Always readable.

---The size and format of a canvas.
---@class ghost.CanvasOptions
---@field width? integer # In pixels. The default is the game's width.
---@field height? integer # In pixels. The default is the game's height.
---@field float? boolean # Holds 16-bit floats, which may pass 1, if the graphics card can draw on them.
---@field sharp? boolean # It is measured in the game's units, and has the window's resolution from each time that it becomes the target. A side that is left out follows the game's.

---Post-processing effects, in the order in which they apply. Each is off unless it is given.
---@class ghost.Effects
---@field blur? number # A Gaussian blur of this radius in pixels.
---@field bloom? number # The strength of the glow round bright things. 1 is plain to see.
---@field bloom_threshold? number # What is darker does not glow. 0.6 by default.
---@field bloom_radius? number # How far the glow reaches, in pixels. 24 by default.
---@field grade? ghost.Texture|ghost.Canvas # A colour lookup table: a row of N squares of N pixels, such as 256 by 16.
---@field grade_amount? number # How much of the grading applies, from 0 to 1, the default.
---@field vignette? number # How much the corners darken, from 0 to 1.
---@field palette? ghost.Texture|ghost.Canvas # Each colour becomes the nearest of this image's, of 256 pixels at most.
---@field dither? number # With a palette: the strength of an ordered dither, from 0 to 1.
---@field crt? number # The strength of scanlines and an aperture grille, from 0 to 1.
---@field crt_curve? number # How much the picture bulges, from 0 to 1.

---The triangles of a geometry.
---@class ghost.GeometryOptions
---@field vertices number[] # For each vertex in turn: x, y, u, v, r, g, b, a.
---@field indices? integer[] # Three vertices, counted from 1, for each triangle. The default takes them in order.
---@field extra? number[] # Four numbers for each vertex: a vertex shader's `ghost_extra`.

---What a label says, and how it is laid out.
---@class ghost.LabelOptions
---@field text string|number|(string|number|number[]|ghost.Span)[] # As for `ghost.render.text`.
---@field font? ghost.Font # Default: the built-in one.
---@field width? number # Lines wrap to fit it.
---@field height? number # The text shrinks until it fits this, with no word cut.
---@field align? "start"|"end"|"left"|"center"|"right"|"justify" # Default: start, the side that a paragraph is read from.

---A part of a text with a look of its own. It has one of `text`, `image` and `action`.
---@class ghost.Span
---@field text? string|number # What it says.
---@field image? ghost.Texture|ghost.Canvas|ghost.Frame # A picture, which counts as one letter and keeps its own colours.
---@field action? string # Shows the action's key or button, as `ghost.input.label` names it.
---@field player? integer # Whose key or button that is. Default: anyone's.
---@field font? ghost.Font # Default: the text's.
---@field size? integer # Of the font in pixels, or the height of the picture.
---@field color? number[] # Red, green, blue and optional alpha.
---@field outline? number # In pixels, up to 32. Default: the font's.
---@field outline_color? number[] # Default: the font's, or black.
---@field wave? number # How far its letters ripple up and down, in pixels.
---@field shake? number # How far its letters tremble, in pixels.
---@field id? string # Names it for `ghost.render.span_rects` and `ghost.render.span_at`.

---Where a part of a span lies, from its label's top left.
---@class ghost.SpanRect
---@field x number # Its left edge.
---@field y number # The top of its line.
---@field width number # In pixels.
---@field height number # Of its line.

---Draws the part of a circle's outline between two angles.
---@param x number
---@param y number
---@param radius number
---@param from number
---@param to number
---@param thickness? number
function ghost.render.arc(x, y, radius, from, to, thickness) end

---Sets how drawing combines with what is already there. The default is `alpha`.
---@param mode? "alpha"|"add"|"subtract"|"multiply"|"screen"|"lighten"|"darken"|"erase"|"replace"|"behind"
function ghost.render.blend(mode) end

---Adds the view of `ghost.camera` to the transform. A parallax below 1 scrolls more slowly, as a distant layer does; `parallax_y` defaults to `parallax_x`.
---@param parallax_x? number
---@param parallax_y? number
function ghost.render.camera(parallax_x, parallax_y) end

---Whether the text is valid UTF-8 and the font, with its fallbacks, has every character of it.
---@param text string|number|(string|number|number[]|ghost.Span)[]
---@param font? ghost.Font
---@return boolean complete
function ghost.render.can_render(text, font) end

---Makes a transparent canvas.
---@param options? ghost.CanvasOptions
---@return ghost.Canvas canvas
function ghost.render.canvas(options) end

---Fills a circle.
---@param x number
---@param y number
---@param radius number
function ghost.render.circle(x, y, radius) end

---Outlines a circle.
---@param x number
---@param y number
---@param radius number
---@param thickness? number
function ghost.render.circle_outline(x, y, radius, thickness) end

---Fills the target, within the scissor and mask, with a colour; with none, makes it transparent. The screen starts each frame black.
---@param r? number
---@param g? number
---@param b? number
---@param a? number
function ghost.render.clear(r, g, b, a) end

---Sets the colour of shapes, which also tints sprites, text and meshes. Each part is 0 to 1.
---@param r number
---@param g number
---@param b number
---@param a? number
function ghost.render.color(r, g, b, a) end

---Sets how far behind the screen things are drawn. Solid sprites and shapes are cut out at half alpha, and hide what is later drawn behind them, as meshes do.
---@param z? number
---@param solid? boolean
function ghost.render.depth(z, solid) end

---Frees a canvas or a geometry. What was drawn from it stays.
---@param object ghost.Canvas|ghost.Geometry
function ghost.render.destroy(object) end

---Frees a label. Does nothing to one that is destroyed already.
---@param label ghost.Label
function ghost.render.destroy_label(label) end

---Draws stored triangles under the current transform, in one draw call.
---@param geometry ghost.Geometry
---@param image? ghost.Texture|ghost.Canvas
function ghost.render.draw_geometry(geometry, image) end

---Draws a label with its top left at `x`, `y`. `move` is called with the number of each letter, and may return its `dx`, `dy` and `alpha`.
---@param label ghost.Label
---@param x number
---@param y number
---@param move? function
function ghost.render.draw_label(label, x, y, move) end

---Passes all that is on the target so far through stock effects, as `post` does through a shader.
---@param effects ghost.Effects
function ghost.render.effects(effects) end

---Fills an ellipse.
---@param x number
---@param y number
---@param rx number
---@param ry number
function ghost.render.ellipse(x, y, rx, ry) end

---Outlines an ellipse.
---@param x number
---@param y number
---@param rx number
---@param ry number
---@param thickness? number
function ghost.render.ellipse_outline(x, y, rx, ry, thickness) end

---In a pixel-art game, scales what is on the screen up to the window's resolution, moved by the camera's fraction of a pixel. The rest of the frame is drawn at that resolution, in the same units. In any other game it does nothing.
function ghost.render.enlarge() end

---Converts a point on the screen or canvas to local coordinates.
---@param x number
---@param y number
---@return number x
---@return number y
function ghost.render.from_target(x, y) end

---Stores triangles on the GPU, for `draw_geometry`.
---@param options ghost.GeometryOptions
---@return ghost.Geometry geometry
function ghost.render.geometry(options) end

---Makes a label, for `draw_label` or to put on an entity. It is freed when nothing refers to it.
---@param options ghost.LabelOptions
---@return ghost.Label label
function ghost.render.label(options) end

---Sets the direction in which light travels, its colour (0.7 by default) and that of the ambient light (0.35). Only meshes are lit.
---@param x number
---@param y number
---@param z number
---@param r? number
---@param g? number
---@param b? number
---@param ambient_r? number
---@param ambient_g? number
---@param ambient_b? number
function ghost.render.light(x, y, z, r, g, b, ambient_r, ambient_g, ambient_b) end

---Draws a straight line.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param thickness? number
function ghost.render.line(x1, y1, x2, y2, thickness) end

---Sets the thickness of lines and outlines that are given none. It starts at 1.
---@param thickness number
function ghost.render.line_width(thickness) end

---Puts the eye of the perspective at a point, looking at another. Up is 0, -1, 0 by default.
---@param x number
---@param y number
---@param z number
---@param to_x number
---@param to_y number
---@param to_z number
---@param up_x? number
---@param up_y? number
---@param up_z? number
function ghost.render.look_at(x, y, z, to_x, to_y, to_z, up_x, up_y, up_z) end

---Draws a map's visible layers with its top left at `x`, `y`. Given a group's name it draws that group's, and given a layer it draws that one even if it is hidden.
---@param map ghost.Map
---@param x? number
---@param y? number
---@param layer? string|integer
function ghost.render.map(map, x, y, layer) end

---`draw` clears the mask (a stencil); drawing then goes only to it, where alpha is over half. `inside` and `outside` clip drawing by it. With no mode, stops masking.
---@param mode? "draw"|"inside"|"outside"|"off"
function ghost.render.mask(mode) end

---Gives the size in pixels that `text` would draw at, wrapped to `width` if given.
---@param text string|number|(string|number|number[]|ghost.Span)[]
---@param font? ghost.Font
---@param width? number
---@return integer width
---@return integer height
---@return integer lines
function ghost.render.measure_text(text, font, width) end

---Draws a lit mesh, upright and facing the viewer, at `scale` pixels to its unit. It turns by `yaw` about its upright axis, tips its top towards the viewer by `pitch`, then turns by `angle` as a sprite does. `z` points into the screen.
---@param mesh ghost.Mesh
---@param x number
---@param y number
---@param z? number
---@param scale? number
---@param yaw? number
---@param pitch? number
---@param angle? number
function ghost.render.mesh(mesh, x, y, z, scale, yaw, pitch, angle) end

---Stretches an image over a rectangle, keeping borders of the given widths at their own size. `top` and `right` default to `left`, and `bottom` to `top`.
---@param image ghost.Texture|ghost.Canvas|ghost.Frame
---@param x number
---@param y number
---@param width number
---@param height number
---@param left number
---@param top? number
---@param right? number
---@param bottom? number
function ghost.render.nine_slice(image, x, y, width, height, left, top, right, bottom) end

---Removes every transform, the camera's too.
function ghost.render.origin() end

---Draws an emitter's particles, or those of all. One that is gone draws nothing.
---@param emitter? ghost.Emitter
function ghost.render.particles(emitter) end

---Draws in perspective, with this vertical field of view: depth 0 is unchanged, and what lies deeper is smaller and scrolls more slowly. With no argument, draws flat again.
---@param field_of_view? number
function ghost.render.perspective(field_of_view) end

---Fills a slice of a circle between two angles. 0 points right, and angles grow clockwise.
---@param x number
---@param y number
---@param radius number
---@param from number
---@param to number
function ghost.render.pie(x, y, radius, from, to) end

---Fills `{x1, y1, x2, y2, ...}`, which may be concave and may wind either way.
---@param points number[]
function ghost.render.polygon(points) end

---Outlines a polygon.
---@param points number[]
---@param thickness? number
function ghost.render.polygon_outline(points, thickness) end

---Draws joined lines through `{x1, y1, x2, y2, ...}`.
---@param points number[]
---@param thickness? number
function ghost.render.polyline(points, thickness) end

---Restores the pen that the latest `push` saved.
function ghost.render.pop() end

---Passes all that is on the target so far through a shader. Call it again to chain effects; what is drawn afterwards is untouched.
---@param shader ghost.Shader
function ghost.render.post(shader) end

---Saves the whole pen: transform, colour, blend, shader, scissor, mask mode, depth, perspective and light.
function ghost.render.push() end

---One pixel of a canvas, counted from 0. It waits for the GPU, so it is slow.
---@param canvas ghost.Canvas
---@param x integer
---@param y integer
---@return number r
---@return number g
---@return number b
---@return number a
function ghost.render.read_pixel(canvas, x, y) end

---A rectangle of a canvas, by default the whole, as red, green, blue and alpha bytes, row after row from the top.
---@param canvas ghost.Canvas
---@param x? integer
---@param y? integer
---@param width? integer
---@param height? integer
---@return string pixels
function ghost.render.read_pixels(canvas, x, y, width, height) end

---Fills a rectangle from its top left. `radius` rounds the corners.
---@param x number
---@param y number
---@param width number
---@param height number
---@param radius? number
function ghost.render.rect(x, y, width, height, radius) end

---Draws a line centred on the edge of a rectangle.
---@param x number
---@param y number
---@param width number
---@param height number
---@param thickness? number
---@param radius? number
function ghost.render.rect_outline(x, y, width, height, thickness, radius) end

---Fills a rectangle for each item of a flat list. `layout` is as for `sprites`, from `x y width height r g b a`. The default is `x y width height`.
---@param numbers number[]
---@param layout? string
function ghost.render.rects(numbers, layout) end

---Draws a rectangle of an image, in its pixels, as `sprite` draws the whole. It may reach past the edges of a texture that `set_wrap` repeats.
---@param image ghost.Texture|ghost.Canvas|ghost.Frame
---@param left number
---@param top number
---@param width number
---@param height number
---@param x? number
---@param y? number
---@param angle? number
---@param sx? number
---@param sy? number
---@param ox? number
---@param oy? number
function ghost.render.region(image, left, top, width, height, x, y, angle, sx, sy, ox, oy) end

---Turns what is drawn clockwise about the origin.
---@param angle number
function ghost.render.rotate(angle) end

---Scales what is drawn about the origin. `sy` defaults to `sx`.
---@param sx number
---@param sy? number
function ghost.render.scale(sx, sy) end

---Clips drawing to the axis-aligned bounds of a rectangle under the current transform, within any earlier scissor. With no arguments, stops clipping.
---@param x? number
---@param y? number
---@param width? number
---@param height? number
function ghost.render.scissor(x, y, width, height) end

---Sets a uniform for what is drawn from now on. Give numbers or booleans, singly or in lists, a matrix column after column, or a texture or canvas for a `sampler2D`.
---@param shader ghost.Shader
---@param name string
---@param ... any
function ghost.render.send(shader, name, ...) end

---Sets how an image is scaled. The default is `nearest` with `pixel_art`, and otherwise `linear`; `mipmap` suits images drawn at under half their size.
---@param image ghost.Texture|ghost.Canvas
---@param filter "nearest"|"linear"|"mipmap"
function ghost.render.set_filter(image, filter) end

---Changes what a label says.
---@param label ghost.Label
---@param text string|number|(string|number|number[]|ghost.Span)[]
function ghost.render.set_label(label, text) end

---Has only a label's first letters drawn, each where it will stay. Nil shows all.
---@param label ghost.Label
---@param letters? number
function ghost.render.set_shown(label, letters) end

---Sets an image's wrap mode, for regions, triangles and shaders.
---@param image ghost.Texture|ghost.Canvas
---@param wrap "clamp"|"repeat"|"mirror"
function ghost.render.set_wrap(image, wrap) end

---Draws with a shader from now on, or with no argument the default one.
---@param shader? ghost.Shader
function ghost.render.shader(shader) end

---Slants what is drawn: x grows by `kx` times y, and y by `ky` times x.
---@param kx number
---@param ky number
function ghost.render.shear(kx, ky) end

---Gives the id of the span that shows at a point, which is measured from the label's top left.
---@param label ghost.Label
---@param x number
---@param y number
---@return string? id
function ghost.render.span_at(label, x, y) end

---Gives the rectangles that the spans with this id cover: one for each line, or more where directions mix.
---@param label ghost.Label
---@param id string
---@return ghost.SpanRect[] rects
---@return integer count
function ghost.render.span_rects(label, id) end

---Draws an image with its point `ox`, `oy` at `x`, `y`, turned and scaled about that point: the top left, unless a sheet gives an origin. `sy` defaults to `sx`; a negative scale flips.
---@param image ghost.Texture|ghost.Canvas|ghost.Frame
---@param x? number
---@param y? number
---@param angle? number
---@param sx? number
---@param sy? number
---@param ox? number
---@param oy? number
function ghost.render.sprite(image, x, y, angle, sx, sy, ox, oy) end

---Draws an image once for each item of a flat list. `layout` names an item's numbers, from `x y angle scale scale_x scale_y r g b a`, and `_` for one to skip. The default is `x y`.
---@param image ghost.Texture|ghost.Canvas|ghost.Frame
---@param numbers number[]
---@param layout? string
---@param ox? number
---@param oy? number
function ghost.render.sprites(image, numbers, layout, ox, oy) end

---Draws on a canvas from now on, or with no argument on the screen again. The pen stays as it is. A canvas may be drawn on in `init` and `update` too.
---@param canvas? ghost.Canvas
function ghost.render.target(canvas) end

---Draws UTF-8 text, with the top of its first line at `y`. In a list, each colour applies to the strings after it. With a `width`, lines wrap and align between `x` and `x + width`; without one, left, center and right align on `x`. The default, start, is the side that a paragraph is read from.
---@param text string|number|(string|number|number[]|ghost.Span)[]
---@param x? number
---@param y? number
---@param font? ghost.Font
---@param width? number
---@param align? "start"|"end"|"left"|"center"|"right"|"justify"
function ghost.render.text(text, x, y, font, width, align) end

---Draws one of a map's tiles with its top left at `x`, `y`.
---@param map ghost.Map
---@param x number
---@param y number
---@param id integer
---@param flip_x? boolean
---@param flip_y? boolean
---@param flip_diagonal? boolean
---@param turn_120? boolean
function ghost.render.tile(map, x, y, id, flip_x, flip_y, flip_diagonal, turn_120) end

---Where a point lands on the screen or canvas under the current transform.
---@param x number
---@param y number
---@return number x
---@return number y
function ghost.render.to_target(x, y) end

---Moves the origin.
---@param x number
---@param y number
function ghost.render.translate(x, y) end

---Draws a triangle for every three vertices. The list holds x, y, u, v, r, g, b and a for each in turn, with u and v from 0 to 1 across the image.
---@param vertices number[]
---@param image? ghost.Texture|ghost.Canvas
function ghost.render.triangles(vertices, image) end

---The bounds of all that can show under the current transform, scissor and depth.
---@return number x
---@return number y
---@return number width
---@return number height
function ghost.render.visible() end

---Draws the entities of one layer, of a range of layers, or of all. The pen's transform, colour, shader and depth apply.
---@param layer? integer
---@param last_layer? integer
function ghost.render.world(layer, last_layer) end

---Replaces a rectangle of a canvas with bytes laid out as `read_pixels` gives them.
---@param canvas ghost.Canvas
---@param pixels string
---@param x? integer
---@param y? integer
---@param width? integer
---@param height? integer
function ghost.render.write_pixels(canvas, pixels, x, y, width, height) end

---The game's save folder: tables in named slots, and plain files. Every write is atomic, and on the disk when it returns.
---@class ghost.save
ghost.save = {}

---Removes a slot and its previous copy. A missing slot is no error.
---@param slot string|integer
function ghost.save.delete(slot) end

---Removes a plain file, or a folder with all in it. A missing one is no error.
---@param name string
function ghost.save.delete_file(name) end

---The names of the slots, sorted.
---@return string[] slots
function ghost.save.list() end

---The plain files and folders directly in the save folder or one below it, sorted.
---@param dir? string
---@return string[] names
function ghost.save.list_files(dir) end

---The table in a slot, or nil if there is none. A damaged slot gives its previous copy, or else nil, and a second result that says what is wrong.
---@param slot string|integer
---@return table? data
---@return string? problem
function ghost.save.read(slot) end

---A plain file in the save folder, or nil if there is none.
---@param name string
---@return string? bytes
function ghost.save.read_file(name) end

---Stores a table of booleans, numbers, strings and tables, which may be shared or cyclic. Vectors stay vectors; no other metatable is stored. Raises for any other value, naming its key, and when the disk fails; the slot is then as it was.
---@param slot string|integer
---@param data table
function ghost.save.write(slot, data) end

---Writes a plain file, making the folders in its name.
---@param name string
---@param bytes string
function ghost.save.write_file(name, bytes) end

---A stack of screens, such as a title, a level and a pause menu. Changes are made in order by `update`, before and after the top scene's own.
---@class ghost.scene
---@field changing boolean # Whether a change is waiting, or a transition is showing.
---@field current table? # The scene on top.
---@field depth integer # How many there are.
ghost.scene = {}

---One screen of a game: any table, with any of these fields.
---@class ghost.Scene
---@field enter? fun(self: any, data: any) # It has been put on the stack.
---@field leave? fun(self: any) # It is about to be taken off.
---@field suspend? fun(self: any) # Another is about to be pushed on it.
---@field resume? fun(self: any, data: any) # The one on it has been popped.
---@field update? fun(self: any, dt: number) # Each tick, while it is on top.
---@field draw? fun(self: any) # Each frame, while it can be seen.
---@field overlay? boolean # The scene below is drawn first.

---Options for a scene change.
---@class ghost.SceneOptions
---@field data? any # Passed to the new scene's `enter`, or after a pop to `resume`.
---@field transition? "cut"|"fade"|"wipe"|"iris"|"blinds"|fun(cover: number, opening: boolean) # Hides the old scene, then shows the new. A function draws one: `cover` goes from 0 to 1 and back. Default `"cut"`, which is none.
---@field seconds? number # Of the whole transition, whatever the time scale. Default 0.4.
---@field color? number[] # `{r, g, b}` of a built-in transition. Default black.
---@field freeze? boolean # Game time stands still, as in a pause, until the transition is over.

---Draws the top scene, over those that it overlays, and then the transition. Each starts with the current pen.
function ghost.scene.draw() end

---Takes the top scene off, if there is one.
---@param options? ghost.SceneOptions
function ghost.scene.pop(options) end

---Puts a scene on top.
---@param scene ghost.Scene|table
---@param options? ghost.SceneOptions
function ghost.scene.push(scene, options) end

---Replaces the whole stack.
---@param scene ghost.Scene|table
---@param options? ghost.SceneOptions
function ghost.scene.reset(scene, options) end

---Replaces the top scene.
---@param scene ghost.Scene|table
---@param options? ghost.SceneOptions
function ghost.scene.switch(scene, options) end

---Makes changes and updates the top scene, unless a transition is hiding it. Call it once in the game's `update`.
---@param dt? number
function ghost.scene.update(dt) end

---A finished settings menu, and the player's choices, which Ghost keeps and applies at each start.
---@class ghost.settings
ghost.settings = {}

---What the settings menu offers. A bus or an action is a name, or `{ name, label }`.
---@class ghost.SettingsOptions
---@field volumes? (string|string[])[] # Buses. Default: `master`, `music` and `sound`.
---@field actions? (string|string[])[] # To rebind. Default: all but `enter` and `back`.
---@field extra? function # Makes the game's own widgets.
---@field width? number # Default: 380.
---@field player? integer # Rebinds for this player alone.
local SettingsOptions = {}

---Applies the player's choices. Ghost does so before the main file and again after `init`, so call this only after adding a bus later than that.
function ghost.settings.apply() end

---What the player chose, or `default` if they have not or it is of another type. The menu's own names are `"volume.<bus>"`, `"fullscreen"`, `"size"`, `"display"` and `"language"`.
---@param name string
---@param default? any
---@return any value
function ghost.settings.get(name, default) end

---Shows the menu. Call it in each `update` until it returns false.
---@param options? ghost.SettingsOptions
---@return boolean open
function ghost.settings.menu(options) end

---Keeps a boolean, a number or a string for the next run, or with nil forgets it. One of the menu's own takes effect at once. Sends the event `setting_changed` with the name, if it changes.
---@param name string
---@param value? boolean|number|string
function ghost.settings.set(name, value) end

---For a game's `*_test.lua` files, which `ghost test` runs. Each case starts in a fresh game, after `init`, and runs between its ticks.
---@class ghost.test
ghost.test = {}

---A match that a test plays.
---@class ghost.MatchOptions
---@field players? integer # 2 to 4 (2).
---@field delay? number # Milliseconds of round trip between two players (0).
---@field jitter? number # Up to so many more (0).
---@field loss? number # The percentage of packets lost on each line (0).
---@field data? table # What `ghost.net.data` gives.

---How close a frame must be to its reference.
---@class ghost.ScreenshotOptions
---@field tolerance? number # How far a pixel's red, green or blue may be off, 0 to 1 (0.02).
---@field outliers? number # The share of the pixels that may be further off, 0 to 1 (0).

---Declares a case. It fails if `body` or the game raises an error. Each time the game restarts, the case goes on with the next function.
---@param name string
---@param body function
---@param ... function
function ghost.test.case(name, body, ...) end

---In a match, drops that player's machine.
---@param player integer
function ghost.test.disconnect(player) end

---Draws a frame now, with that function in place of `game.draw`.
---@param draw? function
function ghost.test.draw(draw) end

---Fails unless the two are equal. Tables compare by their contents.
---@param actual any
---@param expected any
function ghost.test.equal(actual, expected) end

---Fails unless `body` raises an error whose message holds `part`.
---@param body function
---@param part? string
---@return string message
function ghost.test.fails(body, part) end

---Declares a case whose game starts with a copy of a kept save folder, named relative to the test's file.
---@param name string
---@param folder string
---@param body function
---@param ... function
function ghost.test.from_saves(name, folder, body, ...) end

---Declares a case that is an online match, with each player's machine imitated. `body` watches as a spectator, and presses for all, as in `"jump@2"`. It fails on a desync too.
---@param name string
---@param options ghost.MatchOptions
---@param body function
function ghost.test.match(name, options, body) end

---Fails unless the two are within `tolerance` (0.000001).
---@param actual number
---@param expected number
---@param tolerance? number
function ghost.test.near(actual, expected, tolerance) end

---One pixel of the latest frame.
---@param x integer
---@param y integer
---@return number r
---@return number g
---@return number b
---@return number a
function ghost.test.pixel(x, y) end

---Holds an action or a source from the next tick on, as a line of an input script does.
---@param name string
---@param value? number
function ghost.test.press(name, value) end

---Has it join again.
---@param player integer
function ghost.test.reconnect(player) end

---Lets go of an action or a source from the next tick on.
---@param name string
function ghost.test.release(name) end

---Declares a case that plays a recording, named relative to the test's file, and fails if it diverges. `body` then goes on from its end.
---@param name string
---@param recording string
---@param body? function
function ghost.test.replay(name, recording, body) end

---Fails unless the latest frame matches a PNG, named relative to the test's file. It then writes the frame and the difference beside it.
---@param reference string
---@param options? ghost.ScreenshotOptions
function ghost.test.screenshot(reference, options) end

---Draws and reads frames from now on as large as fits a window of this size, or with no arguments at the game's size.
---@param width? integer
---@param height? integer
function ghost.test.set_picture_size(width, height) end

---Ends the case as skipped.
---@param reason string
function ghost.test.skip(reason) end

---Lets the game run that many ticks (1).
---@param count? integer
function ghost.test.ticks(count) end

---Runs ticks until `condition` gives a true value, and fails after `most_ticks` (600).
---@param condition (fun(): any)
---@param most_ticks? integer
---@return any value
---@return integer ticks
function ghost.test.wait(condition, most_ticks) end

---Calls that happen later, and tasks that wait. Timers count the simulation's time, and fire after `update` and before physics.
---@class ghost.timer
ghost.timer = {}

---A call that is yet to happen, or a task that has yet to return.
---@class ghost.Timer
---@field remaining number # Seconds to the next call.
---@field alive boolean # False once it has ended. Always readable.

---How a timer counts.
---@class ghost.TimerOptions
---@field unscaled? boolean # Ignores pause and the time scale.
---@field owner? ghost.Entity|ghost.Scene|table # It ends when this entity or scene does.

---Calls `callback` once, when that time has passed.
---@param seconds number
---@param callback function
---@param options? ghost.TimerOptions
---@return ghost.Timer timer
function ghost.timer.after(seconds, callback, options) end

---Stops a timer or a task.
---@param timer ghost.Timer
function ghost.timer.cancel(timer) end

---Calls `callback` at that interval, until it is cancelled.
---@param seconds number
---@param callback function
---@param options? ghost.TimerOptions
---@return ghost.Timer timer
function ghost.timer.every(seconds, callback, options) end

---Runs `task` as a coroutine that may call `wait`, starting when timers next run. The timer is alive until it returns.
---@param task function
---@param options? ghost.TimerOptions
---@return ghost.Timer timer
function ghost.timer.run(task, options) end

---In a task, waits for so many seconds; until a handle, such as a tween or a voice, is no longer alive; or until a function gives a true value, which it returns. With no argument, waits one tick.
---@param what? number|{ alive: boolean }|function
---@return any value
function ghost.timer.wait(what) end

---Animates numbers in a table to new values. They move each tick, after `update`.
---@class ghost.tween
ghost.tween = {}

---A running tween.
---@class ghost.Tween
---@field remaining number # Seconds to its end.
---@field alive boolean # False once it has ended. Always readable.

---How a tween moves.
---@class ghost.TweenOptions
---@field ease? "linear"|"quad_in"|"quad_out"|"quad_in_out"|"cubic_in"|"cubic_out"|"cubic_in_out"|"quart_in"|"quart_out"|"quart_in_out"|"quint_in"|"quint_out"|"quint_in_out"|"sine_in"|"sine_out"|"sine_in_out"|"expo_in"|"expo_out"|"expo_in_out"|"circ_in"|"circ_out"|"circ_in_out"|"back_in"|"back_out"|"back_in_out"|"elastic_in"|"elastic_out"|"elastic_in_out"|"bounce_in"|"bounce_out"|"bounce_in_out"|fun(time: number): number # Default `"quad_out"`.
---@field delay? number # Seconds before it reads the starting values and moves.
---@field loops? number # How often it plays: 1 by default, or `math.huge`.
---@field yoyo? boolean # Each play goes there and back, which takes twice as long.
---@field unscaled? boolean # Ignores pause and the time scale.
---@field on_update? fun(target: any) # Called after each move.
---@field on_done? fun(target: any) # Called at the end, unless it is cancelled.
---@field owner? ghost.Entity|ghost.Scene|table # It ends when this entity or scene does.

---Stops a tween where it is.
---@param tween ghost.Tween
function ghost.tween.cancel(tween) end

---An easing function's value at a time from 0 to 1.
---@param easing "linear"|"quad_in"|"quad_out"|"quad_in_out"|"cubic_in"|"cubic_out"|"cubic_in_out"|"quart_in"|"quart_out"|"quart_in_out"|"quint_in"|"quint_out"|"quint_in_out"|"sine_in"|"sine_out"|"sine_in_out"|"expo_in"|"expo_out"|"expo_in_out"|"circ_in"|"circ_out"|"circ_in_out"|"back_in"|"back_out"|"back_in_out"|"elastic_in"|"elastic_out"|"elastic_in_out"|"bounce_in"|"bounce_out"|"bounce_in_out"
---@param time number
---@return number part
function ghost.tween.ease(easing, time) end

---Jumps to a tween's end, and calls its callbacks. Does nothing to one that has ended.
---@param tween ghost.Tween
function ghost.tween.finish(tween) end

---Moves the fields of `target` to the values in `goals`. It takes a field over from an earlier tween.
---@param target table
---@param seconds number
---@param goals table<any, number>
---@param options? ghost.TweenOptions
---@return ghost.Tween tween
function ghost.tween.to(target, seconds, goals, options) end

---`target[key]`. In `draw`, if a tween has just moved it, the value between the last two ticks, which is smooth on a fast screen.
---@param target table
---@param key any
---@return number value
function ghost.tween.value(target, key) end

---Windows and widgets. Make them in `update`, in every tick; Ghost paints them over what `draw` drew, unless that calls `ghost.ui.draw`.
---@class ghost.ui
---@field dragged any # The value that is being dragged, or nil.
---@field feedback "move"|"press"|nil # Whether the player moved the focus or a value, or used a widget, in the last tick: for sounds.
---@field has_keyboard boolean # A widget has the keyboard and gamepads: the game should ignore them.
---@field has_mouse boolean # The pointer is on a window, or a drag began on one: the game should ignore it.
ghost.ui = {}

---How a part looks in one state. What is left out is as in the part itself.
---@class ghost.UiLook
---@field image? ghost.Texture|ghost.Canvas|ghost.Frame # A nine-slice for its background.
---@field borders? number|number[] # Of the nine-slice: one size, or left, top, right and bottom. Default: 0.
---@field scale? number # Of the image's borders, or of a knob. Default: 1.
---@field color? number[] # Tints the image, or with none fills the background.
---@field text? number[] # The colour of its text.
---@field font? ghost.Font # Of its text.

---How a part of a skin looks. Of the states that hold and are given, the first of `disabled`, `pressed`, `chosen`, `focus` and `hover` shows.
---@class ghost.UiPart
---@field hover? ghost.UiLook # Under the pointer.
---@field focus? ghost.UiLook # With the focus, in place of the ring.
---@field chosen? ghost.UiLook # A chosen tab, a ticked box, a selected row, or a field that is typed in.
---@field pressed? ghost.UiLook # While the mouse holds it.
---@field disabled? ghost.UiLook # In place of fading.
---@field image? ghost.Texture|ghost.Canvas|ghost.Frame # A nine-slice for its background.
---@field borders? number|number[] # Of the nine-slice: one size, or left, top, right and bottom. Default: 0.
---@field scale? number # Of the image's borders, or of a knob. Default: 1.
---@field color? number[] # Tints the image, or with none fills the background.
---@field text? number[] # The colour of its text.
---@field font? ghost.Font # Of its text.
---@field padding? number # In place of the theme's.

---A game's own pictures and fonts for widgets. A part that is left out follows the theme.
---@class ghost.UiSkin
---@field window? ghost.UiPart # A window, and the on-screen keyboard.
---@field title? ghost.UiPart # A title bar.
---@field label? ghost.UiPart # A label.
---@field button? ghost.UiPart # A button, and a key of the on-screen keyboard.
---@field tab? ghost.UiPart # A tab.
---@field checkbox? ghost.UiPart # The box. Without a `chosen` look, a tick is drawn on it.
---@field chooser? ghost.UiPart # A chooser.
---@field slider? ghost.UiPart # The whole of a slider.
---@field progress? ghost.UiPart # The whole of a progress bar.
---@field fill? ghost.UiPart # The filled share of those two. `padding` lies around it.
---@field knob? ghost.UiPart # A slider's handle, at its image's own size.
---@field field? ghost.UiPart # A text field.
---@field list? ghost.UiPart # The background of a list or a scroll.
---@field item? ghost.UiPart # A row of a list, or the heading of a tree.
---@field scrollbar? ghost.UiPart # The thumb of a scroll bar.
---@field tooltip? ghost.UiPart # A tooltip.
---@field focus? ghost.UiPart # The ring around the focused widget, `padding` beyond it.

---How widgets look. A colour is `{r, g, b}` or `{r, g, b, a}`.
---@class ghost.UiTheme
---@field text? number[] # Of labels.
---@field faint? number[] # Of hints, arrows and scroll bars.
---@field accent? number[] # Of what is chosen, filled or focused.
---@field panel? number[] # Of a window's background.
---@field title? number[] # Of a title bar.
---@field control? number[] # Of buttons and boxes.
---@field hover? number[] # Of those, under the pointer.
---@field field? number[] # Behind text fields, lists, sliders and scrolls.
---@field border? number[] # Of outlines and separators.
---@field font? ghost.Font # Default: the built-in one.
---@field font_size? integer # Of the built-in font. Default: 14.
---@field padding? number # Inside windows and widgets. Default: 10.
---@field spacing? number # Between widgets. Default: 6.
---@field radius? number # Of corners. Default: 4.
---@field skin? ghost.UiSkin # Nine-slices and fonts for each widget and state.
---@field keyboard? string # The characters of the on-screen keyboard: 10 a row, 40 a page. Default: Latin.

---Where a window lies, and how it behaves.
---@class ghost.UiWindowOptions
---@field x? number # Its left edge. Default: centred.
---@field y? number # Its top edge. Default: centred.
---@field anchor? "top_left"|"top"|"top_right"|"left"|"center"|"right"|"bottom_left"|"bottom"|"bottom_right" # Keeps it at that place on the screen, whatever its shape. `x` and `y` then move it inwards from the edges.
---@field width? number # Default: 260.
---@field height? number # Default: that of its contents. What does not fit scrolls.
---@field frame? "titled"|"plain"|"none" # A title bar and a background, a background, or neither. Default: titled.
---@field fixed? boolean # It cannot be dragged.
---@field closable? boolean # It has a close button, and the `back` action closes it.
---@field focus? boolean # It takes the keyboard and gamepads, as a menu does.
---@field modal? boolean # As `focus`, and it dims and blocks all that is behind it.
---@field group? string # The focus moves among the windows of a group as within one.

---A widget that the game draws. With no `width`, or 0, it takes all that there is. When the widgets are painted, `draw(x, y, width, height, state, value)` is called in its turn; `state` is `"normal"`, `"hover"`, `"focus"`, `"pressed"`, `"disabled"`, `"dragged"` or `"vacated"`.
---@param id string
---@param width? number
---@param height? number
---@param draw? function
---@param value? any
---@return boolean clicked
function ghost.ui.area(id, width, height, draw, value) end

---A button.
---@param label string
---@return boolean clicked
function ghost.ui.button(label) end

---A box to tick. Keep what it returns for the next tick.
---@param label string
---@param checked boolean
---@return boolean checked
---@return boolean changed
function ghost.ui.checkbox(label, checked) end

---One of a list, between two arrows that step through it.
---@param label string
---@param items (string|number)[]
---@param chosen? integer
---@return integer chosen
---@return boolean changed
function ghost.ui.chooser(label, items, chosen) end

---Lets the player pick up the last widget, with the mouse or with `enter`, and carry `value` by it.
---@param value any
---@return boolean dragged
function ghost.ui.drag(value) end

---Paints the widgets now, on the present target and with its transform and shader, and not at the end of this frame. Only in `draw`.
function ghost.ui.draw() end

---Lets the last widget take what is dragged, and returns that in the tick in which it is dropped.
---@return any value
function ghost.ui.drop() end

---Ends a grid.
function ghost.ui.end_grid() end

---Ends an area that scrolls.
function ghost.ui.end_scroll() end

---Ends a tree that is open.
function ghost.ui.end_tree() end

---Ends a window.
function ghost.ui.end_window() end

---The enabled widget with that label, or that `"##id"`, among those of the latest tick. Nil if there is none.
---@param label string
---@return number? x
---@return number y
---@return number width
---@return number height
---@return boolean hovered
---@return boolean focused
function ghost.ui.find(label) end

---Gives the keyboard to the next widget. Call it once, not in every tick.
function ghost.ui.focus_next() end

---Puts the widgets that follow in rows of equal cells. Cells of a given width are centred, and a row has no more of them than fit.
---@param columns? integer
---@param cell_width? number
function ghost.ui.grid(columns, cell_width) end

---A picture. It keeps its shape unless both sizes are given, and shrinks to fit the window.
---@param image ghost.Texture|ghost.Canvas|ghost.Frame
---@param width? number
---@param height? number
function ghost.ui.image(image, width, height) end

---Text that wraps.
---@param text string|number
---@param align? "start"|"end"|"left"|"center"|"right"|"justify"
---@param color? number[]
---@param font? ghost.Font
function ghost.ui.label(text, align, color, font) end

---The widget that was just made, or the scroll or window that was just ended.
---@return number x
---@return number y
---@return number width
---@return number height
---@return boolean hovered
---@return boolean focused
function ghost.ui.last() end

---A list to select from, `rows` high: by default up to 6. A click or Enter chooses.
---@param id string
---@param items (string|number)[]
---@param selected? integer
---@param rows? integer
---@return integer? selected
---@return boolean changed
---@return boolean chosen
function ghost.ui.list(id, items, selected, rows) end

---A bar that is filled from 0 to 1.
---@param fraction number
---@param text? string
function ghost.ui.progress(fraction, text) end

---Puts the next widgets side by side, one for each width. Widths of 0 share what is left.
---@param ... number
function ghost.ui.row(...) end

---Begins an area that scrolls, by default as high as the rest of the window. With `follow` it stays at its end as it grows. Always follow it with `end_scroll`.
---@param id string
---@param height? number
---@param follow? boolean
function ghost.ui.scroll(id, height, follow) end

---A horizontal line.
function ghost.ui.separator() end

---Greys out the widgets that follow in this window, or stops doing so.
---@param enabled boolean
function ghost.ui.set_enabled(enabled) end

---Sets the look of all widgets that follow. What is left out takes its default.
---@param theme? ghost.UiTheme
function ghost.ui.set_theme(theme) end

---A number within a range. It gives integers if `low` and `step` are integers. `format` makes its text, and is a function or as for `string.format`.
---@param label string
---@param value number
---@param low number
---@param high number
---@param step? number
---@param format? string|fun(value: number): string
---@return number value
---@return boolean changed
function ghost.ui.slider(label, value, low, high, step, format) end

---Leaves a gap, or a row's cell, empty.
---@param height? number
function ghost.ui.space(height) end

---A button that shows whether it is the chosen one of several.
---@param label string
---@param chosen boolean
---@return boolean clicked
function ghost.ui.tab(label, chosen) end

---One line to type in. The label shows while it is empty, and Enter submits it.
---@param label string
---@param text string
---@param max_bytes? integer
---@return string text
---@return boolean changed
---@return boolean submitted
function ghost.ui.text_field(label, text, max_bytes) end

---Shows text beside the last widget while the pointer or the focus rests on it.
---@param text string
function ghost.ui.tooltip(text) end

---A heading that folds. If it is open, make its contents and then call `end_tree`.
---@param label string
---@param starts_open? boolean
---@return boolean open
function ghost.ui.tree(label, starts_open) end

---Begins a window, which shows for as long as it is made in every tick. Always follow it with `end_window`. It returns false in the tick in which the player closes it.
---@param title string
---@param options? ghost.UiWindowOptions
---@return boolean open
function ghost.ui.window(title, options) end

---Case, normal forms and letters, in any script. Lua's `string` knows only ASCII.
---@class ghost.unicode
ghost.unicode = {}

---Joins letters and their accents into single characters where it can (NFC).
---@param text string
---@return string text
function ghost.unicode.compose(text) end

---Gives a form for comparing and searching, which is the same for texts that differ only in case or in how their accents are encoded.
---@param text string
---@return string text
function ghost.unicode.fold(text) end

---Splits it into what a reader takes for single characters, such as a letter with its accents, or a flag.
---@param text string
---@return string[] letters
---@return integer count
function ghost.unicode.letters(text) end

---Gives it in small letters.
---@param text string
---@return string text
function ghost.unicode.lower(text) end

---Gives it in capitals.
---@param text string
---@return string text
function ghost.unicode.upper(text) end

---Vectors of two numbers, with operators. Nothing changes a vector: each result is a new table.
---@class ghost.vec2
---@overload fun(x?: number, y?: number): ghost.Vec2
ghost.vec2 = {}

---A point or a direction. `*` and `/` take a number, or a vector part by part; `==` compares parts. The other vector may be anything with `x` and `y`, such as a body.
---@class ghost.Vec2
---@field x number # Rightwards.
---@field y number # Downwards.
---@operator add(ghost.Vec2): ghost.Vec2
---@operator sub(ghost.Vec2): ghost.Vec2
---@operator mul(number|ghost.Vec2): ghost.Vec2
---@operator div(number|ghost.Vec2): ghost.Vec2
---@operator unm: ghost.Vec2
local Vec2 = {}

---Both parts, for a function that takes plain numbers.
---@return number x
---@return number y
function Vec2:unpack() end

---How long it is.
---@return number length
function Vec2:length() end

---How far it is from another point.
---@param other { x: number, y: number }
---@return number distance
function Vec2:distance(other) end

---Its direction in radians, clockwise from the right, from -π to π.
---@return number angle
function Vec2:angle() end

---The dot product.
---@param other { x: number, y: number }
---@return number product
function Vec2:dot(other) end

---The cross product, which is positive if `other` lies clockwise of it.
---@param other { x: number, y: number }
---@return number product
function Vec2:cross(other) end

---The same direction with a length of 1. Zero stays zero.
---@return ghost.Vec2 vector
function Vec2:normalized() end

---The same direction, no longer than `most`.
---@param most number
---@return ghost.Vec2 vector
function Vec2:limited(most) end

---Turned clockwise.
---@param angle number
---@return ghost.Vec2 vector
function Vec2:rotated(angle) end

---Turned clockwise by exactly a quarter turn.
---@return ghost.Vec2 vector
function Vec2:perpendicular() end

---Bounced off a surface whose normal has a length of 1.
---@param normal { x: number, y: number }
---@return ghost.Vec2 vector
function Vec2:reflected(normal) end

---The point that lies `part` of the way to another.
---@param other { x: number, y: number }
---@param part number
---@return ghost.Vec2 vector
function Vec2:lerp(other, part) end

---Makes a vector from anything with `x` and `y`: a body, an entity, or another vector.
---@param point { x: number, y: number }
---@return ghost.Vec2 vector
function ghost.vec2.from(point) end

---Makes a vector from a direction, clockwise from the right, and a length (1).
---@param angle number
---@param length? number
---@return ghost.Vec2 vector
function ghost.vec2.from_angle(angle, length) end

---Whether a value is a vector.
---@param value any
---@return boolean is
function ghost.vec2.is(value) end

---The window, and the game's size within it.
---@class ghost.window
---@field focused boolean # Whether the window has the keyboard.
---@field fullscreen boolean # Whether the window fills the display, from the tick after a change.
---@field height integer # The game's height.
---@field min_height integer # Its least height.
---@field min_width integer # The window's least width. It starts at 0.
---@field pixel_scale number # In `draw`, how many of the window's pixels one of the game's covers. Elsewhere 1, so that no tick depends on it.
---@field width integer # The game's width, whatever the window's. It changes only with `expand` scaling.
ghost.window = {}

---One of the player's screens.
---@class ghost.Display
---@field name string # What the system calls it.
---@field width integer # In the units of `set_size`.
---@field height integer # See `width`.
---@field refresh_rate integer # In hertz, or 0 if it is not known.
---@field current boolean # Whether the window is on it.

---A new list of the displays. It is empty on the web, where the page places the game. Headless, it has one of 1920 by 1080.
---@return ghost.Display[] displays
---@return integer count
function ghost.window.displays() end

---Shows or hides the mouse pointer over the window.
---@param visible boolean
function ghost.window.set_cursor_visible(visible) end

---Moves the window to one of `displays`, if there is such a one.
---@param index integer
function ghost.window.set_display(index) end

---Fills the display, at its own resolution, or goes back to a window.
---@param fullscreen boolean
function ghost.window.set_fullscreen(fullscreen) end

---Sets the least size that the window can be given.
---@param width integer
---@param height integer
function ghost.window.set_min_size(width, height) end

---Sets how the game fits the window: with bars, with bars at a whole multiple of its size, or by growing wider or taller.
---@param mode "letterbox"|"integer"|"expand"
function ghost.window.set_scaling(mode) end

---Resizes the window, as a player might. The game is scaled to fit it.
---@param width integer
---@param height integer
function ghost.window.set_size(width, height) end

---Sets the window's title.
---@param text string
function ghost.window.set_title(text) end

---Sets whether frames wait for the display.
---@param vsync boolean
function ghost.window.set_vsync(vsync) end

---The window's own size, as `set_size` takes it.
---@return integer width
---@return integer height
function ghost.window.size() end

---Entities: things that Ghost moves, animates, sorts and draws, with no Lua call for each.
---@class ghost.world
---@field count integer # How many entities there are.
ghost.world = {}

---A thing in the world, which Ghost moves, animates and draws. In `draw` its position and angle are interpolated.
---@class ghost.Entity
---@field x number # Relative to its parent, if it has one.
---@field y number # Relative to its parent, if it has one.
---@field angle number # Relative to its parent's.
---@field scale_x number # Below zero it is mirrored.
---@field scale_y number # Below zero it is mirrored.
---@field world_x number # `x` with its parents applied.
---@field world_y number # `y` with its parents applied.
---@field world_angle number # `angle` with its parents applied.
---@field vx number # Pixels a second.
---@field vy number # Pixels a second.
---@field spin number # Radians a second.
---@field parent ghost.Entity? # The one it moves with.
---@field body ghost.Body? # The body that it owns.
---@field target ghost.Entity? # The entity that it seeks.
---@field edge string # What it does at the world's bounds.
---@field radius number # Of its circle.
---@field box_width number # 0 if it has no box.
---@field box_height number # 0 if it has no box.
---@field box_x number # Its box's centre, from its position.
---@field box_y number # Its box's centre, from its position.
---@field hit_box string? # The name of a slice.
---@field walls string # What it does at a wall.
---@field lifetime number? # The seconds it has left; nil if it does not expire.
---@field keep_apart boolean # Whether it keeps clear of others that do.
---@field enabled boolean # Its own setting: a disabled parent stops it too.
---@field visible boolean # Its own setting: a hidden parent hides it too.
---@field image ghost.Texture|ghost.Canvas|ghost.Frame|ghost.Mesh|ghost.Label|nil # What it shows now. Of an animation, that is the current frame.
---@field animation ghost.Animation? # The one it shows.
---@field frame integer? # How far its animation is, counted from 1.
---@field playing boolean # Whether it has an animation that has not ended.
---@field shader ghost.Shader? # Nil: the pen's.
---@field layer integer # Higher layers are in front.
---@field depth number # In its layer, deeper is behind.
---@field data any # The game's own table.
---@field alive boolean # False once it has ended. Always readable.

---A handler registered for overlaps between two tags.
---@class ghost.OverlapWatch
---@field alive boolean # False once it has ended. Always readable.

---What an entity starts as.
---@class ghost.EntityOptions
---@field x? number # Relative to the parent, if there is one.
---@field y? number # Relative to the parent, if there is one.
---@field vx? number # Pixels a second.
---@field vy? number # Pixels a second.
---@field angle? number # Radians, clockwise.
---@field spin? number # Radians a second.
---@field scale? number|number[] # One factor, or `{x, y}`. Children are scaled too.
---@field parent? ghost.Entity # It moves with this entity, and is destroyed with it.
---@field body? ghost.BodyOptions # A body that moves it. The entity's position, velocity, angle and spin, where they are given, are the body's.
---@field image? ghost.Texture|ghost.Canvas|ghost.Frame|ghost.Animation|ghost.Mesh|ghost.Label # What it shows. An animation starts to play.
---@field origin? number[] # `{x, y}`: the pixel of the image that is at its position. By default the sheet's origin, or else the centre.
---@field color? number[] # `{r, g, b}` or `{r, g, b, a}`: a tint.
---@field shader? ghost.Shader # Used in place of the pen's.
---@field extra? number[] # Up to four numbers, which its shader reads as `ghost_extra`.
---@field blend? string # A blend mode, such as `"add"`, used in place of the pen's.
---@field yaw? number # Turns a mesh about its upright axis.
---@field pitch? number # Tips a mesh's top towards the viewer.
---@field layer? integer # From -1000 to 1000; higher is in front. By default the parent's, or 0.
---@field depth? number # Within a layer, deeper is behind. On a tie, the newer is in front.
---@field edge? "none"|"bounce"|"wrap"|"remove" # What it does at the world's bounds.
---@field lifetime? number # Seconds until it is removed.
---@field radius? number # Of its circle, for edges, crowds, overlaps and queries.
---@field box? number[] # `{width, height}`, used in place of its circle except in crowds. It turns and is mirrored with the entity, but is not scaled.
---@field box_offset? number[] # `{x, y}` of the box's centre, from its position.
---@field hit_box? string # A slice of its sheet, used for overlaps and queries. It follows the frame, the flip and the scale. An entity with no image uses its parent's.
---@field walls? "none"|"stop"|"slide"|"bounce"|"remove" # What it does at maps and other static or kinematic bodies, with no body of its own.
---@field wall_layers? string|string[] # The collision layers that are walls. All by default.
---@field keep_apart? boolean # It pushes, and is pushed by, others that keep apart.
---@field seek? ghost.Entity # It heads for this entity at `speed`.
---@field speed? number # With `seek`: pixels a second. 100 by default.
---@field acceleration? number # With `seek`: the most its velocity changes in a second. By default it turns at once.
---@field tags? string|string[] # Names by which queries and overlaps find it.
---@field enabled? boolean # False: it stands still, is not drawn and is not found.
---@field visible? boolean # False: it is not drawn.
---@field owner? ghost.Entity|ghost.Scene|table # It ends when this entity or scene does.
---@field data? any # The game's own table.
---@field on_contact? fun(self: ghost.Entity, other: ghost.Entity|ghost.Body) # Its body has begun to touch another. `other` is that body's entity, if it has one. It is called even if the handler of `other` has just destroyed either.
---@field on_contact_end? fun(self: ghost.Entity, other: ghost.Entity|ghost.Body) # Its body no longer touches another, which may have been destroyed.
---@field on_remove? fun(self: ghost.Entity, reason: "lifetime"|"edge"|"wall") # Ghost is about to remove it. It is still alive.
---@field on_wall? fun(self: ghost.Entity, wall: ghost.Body, x: number, y: number, nx: number, ny: number) # With `walls`: it has met one at that point. The normal points out of the wall.
---@field on_frame? fun(self: ghost.Entity, frame: integer) # Its animation has come to a frame, counted from 1.
---@field on_animation_end? fun(self: ghost.Entity, animation: ghost.Animation) # Its animation has reached its end. One that loops does so each time round.

---Gives an entity a tag. 256 different tags may be in use at once.
---@param entity ghost.Entity
---@param tag string
function ghost.world.add_tag(entity, tag) end

---Lists an entity's children, the latest first. Given a `list`, it refills that and makes no garbage.
---@param entity ghost.Entity
---@param list? ghost.Entity[]
---@return ghost.Entity[] list
---@return integer count
function ghost.world.children(entity, list) end

---Destroys every entity, or those with a tag, disabled ones too.
---@param tag? string
function ghost.world.clear(tag) end

---How many enabled entities have a tag.
---@param tag string
---@return integer count
function ghost.world.count_tagged(tag) end

---Destroys an entity with its body and its children. Does nothing to a dead one.
---@param entity ghost.Entity
function ghost.world.destroy(entity) end

---For `for entity in ghost.world.each(tag) do`: visits the enabled entities with a tag, or all. The loop may spawn and destroy; it skips what it spawns.
---@param tag? string
---@return fun(state: integer, previous: ghost.Entity?): ghost.Entity? next
---@return integer state
function ghost.world.each(tag) end

---The rectangle in the world around its hit box, box or circle. Nil if its frame lacks its hit box.
---@param entity ghost.Entity
---@return number? x
---@return number? y
---@return number? width
---@return number? height
function ghost.world.extent(entity) end

---What `set_extra` set; at first all 0.
---@param entity ghost.Entity
---@return number x
---@return number y
---@return number z
---@return number w
function ghost.world.extra(entity) end

---Whether an entity has a tag. It accepts whatever a contact handler receives: a plain body has no tags, and a destroyed entity keeps its tags only to the end of the events of the tick in which it touched another.
---@param entity ghost.Entity|ghost.Body
---@param tag string
---@return boolean has
function ghost.world.has_tag(entity, tag) end

---Lists the entities whose shape, or position, touches a circle. Given a `list`, it refills that and makes no garbage.
---@param x number
---@param y number
---@param radius number
---@param tag? string
---@param list? ghost.Entity[]
---@return ghost.Entity[] list
---@return integer count
function ghost.world.in_circle(x, y, radius, tag, list) end

---Lists the entities whose shape, or position, touches a rectangle. Given a `list`, it refills that and makes no garbage.
---@param x number
---@param y number
---@param width number
---@param height number
---@param tag? string
---@param list? ghost.Entity[]
---@return ghost.Entity[] list
---@return integer count
function ghost.world.in_rect(x, y, width, height, tag, list) end

---Finds the entity whose position is nearest to a point, and no further than `range`.
---@param x number
---@param y number
---@param tag? string
---@param range? number
---@param except? ghost.Entity
---@return ghost.Entity? entity
---@return number? distance
function ghost.world.nearest(x, y, tag, range, except) end

---Removes an overlap handler. Does nothing if it is already removed.
---@param watch ghost.OverlapWatch
function ghost.world.off_overlap(watch) end

---Calls `handler` when the shapes of an entity with the first tag and one with the second begin to overlap; or each tick that they `"stay"` so; or when that ends. A call is dropped if either was destroyed before any handler was called for the pair.
---@param first string
---@param second string
---@param handler fun(a: ghost.Entity, b: ghost.Entity)
---@param when? "begin"|"stay"|"end"
---@param options? ghost.OwnerOptions
---@return ghost.OverlapWatch watch
function ghost.world.on_overlap(first, second, handler, when, options) end

---Plays an animation from its start. `speed` defaults to 1, and `loop` to the sheet's.
---@param entity ghost.Entity
---@param animation ghost.Animation
---@param speed? number
---@param loop? boolean
function ghost.world.play(entity, animation, speed, loop) end

---Lists numbers of each entity that `each` would visit, in one flat list. `layout` names them, from `x y angle vx vy`, and `_` gives a 0. With `list`, refills that.
---@param tag string?
---@param layout string
---@param list? number[]
---@return number[] numbers
---@return integer count
function ghost.world.read(tag, layout, list) end

---Takes a tag from an entity, if it has it.
---@param entity ghost.Entity
---@param tag string
function ghost.world.remove_tag(entity, tag) end

---Steers it towards another entity each tick. `acceleration` limits how fast its velocity changes. If the target is destroyed, it carries straight on.
---@param entity ghost.Entity
---@param target ghost.Entity
---@param speed number
---@param acceleration? number
function ghost.world.seek(entity, target, speed, acceleration) end

---Steers it to a point, and stops it there.
---@param entity ghost.Entity
---@param x number
---@param y number
---@param speed number
---@param acceleration? number
function ghost.world.seek_point(entity, x, y, speed, acceleration) end

---Turns it, or its body, at once.
---@param entity ghost.Entity
---@param angle number
function ghost.world.set_angle(entity, angle) end

---Sets the speed of its current animation: 1 is normal, and 0 freezes it.
---@param entity ghost.Entity
---@param speed number
function ghost.world.set_animation_speed(entity, speed) end

---Sets its blend mode; with `"alpha"` it uses the pen's.
---@param entity ghost.Entity
---@param blend string
function ghost.world.set_blend(entity, blend) end

---Sets the rectangle at which `edge` acts. It starts as the game's size.
---@param x number
---@param y number
---@param width number
---@param height number
function ghost.world.set_bounds(x, y, width, height) end

---Sets its box, whose centre is `x, y` from its position. With nil it has none.
---@param entity ghost.Entity
---@param width? number
---@param height? number
---@param x? number
---@param y? number
function ghost.world.set_box(entity, width, height, x, y) end

---Tints its image.
---@param entity ghost.Entity
---@param r number
---@param g number
---@param b number
---@param a? number
function ghost.world.set_color(entity, r, g, b, a) end

---Replaces its `data`.
---@param entity ghost.Entity
---@param data any
function ghost.world.set_data(entity, data) end

---Sets its place within its layer: deeper is behind.
---@param entity ghost.Entity
---@param depth number
function ghost.world.set_depth(entity, depth) end

---Sets what it does at the world's bounds.
---@param entity ghost.Entity
---@param edge "none"|"bounce"|"wrap"|"remove"
function ghost.world.set_edge(entity, edge) end

---A disabled entity, with its body and children, stands still, does not age, is not drawn and is found by no query.
---@param entity ghost.Entity
---@param enabled boolean
function ghost.world.set_enabled(entity, enabled) end

---Sets what its shader reads as `ghost_extra`, as for a hit flash. Entities that differ only in this share a draw call.
---@param entity ghost.Entity
---@param x number
---@param y? number
---@param z? number
---@param w? number
function ghost.world.set_extra(entity, x, y, z, w) end

---Makes a slice of its sheet its shape for overlaps and queries; with nil, its box or circle.
---@param entity ghost.Entity
---@param slice? string
function ghost.world.set_hit_box(entity, slice) end

---Sets what it shows. An animation that it already shows goes on undisturbed, so this may be called every tick.
---@param entity ghost.Entity
---@param image? ghost.Texture|ghost.Canvas|ghost.Frame|ghost.Animation|ghost.Mesh|ghost.Label
function ghost.world.set_image(entity, image) end

---Entities that keep apart push each other until their circles do not overlap.
---@param entity ghost.Entity
---@param keep_apart boolean
function ghost.world.set_keep_apart(entity, keep_apart) end

---Moves it to a layer from -1000 to 1000. Higher layers are in front.
---@param entity ghost.Entity
---@param layer integer
function ghost.world.set_layer(entity, layer) end

---Removes it after that many seconds; nil means never.
---@param entity ghost.Entity
---@param seconds? number
function ghost.world.set_lifetime(entity, seconds) end

---Sets the pixel of its image that is at its position; with nil, the default.
---@param entity ghost.Entity
---@param x? number
---@param y? number
function ghost.world.set_origin(entity, x, y) end

---Gives it another parent, or none. It stays where it is in the world.
---@param entity ghost.Entity
---@param parent? ghost.Entity
function ghost.world.set_parent(entity, parent) end

---Moves it at once, without interpolation. A child's is relative to its parent.
---@param entity ghost.Entity
---@param x number
---@param y number
function ghost.world.set_position(entity, x, y) end

---Sets its circle, for edges, crowds, overlaps and queries.
---@param entity ghost.Entity
---@param radius number
function ghost.world.set_radius(entity, radius) end

---Scales its image and its children, but not its radius or body. `y` defaults to `x`, and a negative scale mirrors.
---@param entity ghost.Entity
---@param x number
---@param y? number
function ghost.world.set_scale(entity, x, y) end

---Sets its shader; with nil it uses the pen's.
---@param entity ghost.Entity
---@param shader? ghost.Shader
function ghost.world.set_shader(entity, shader) end

---Sets how fast it turns, in radians a second.
---@param entity ghost.Entity
---@param spin number
function ghost.world.set_spin(entity, spin) end

---Turns its mesh out of the screen's plane.
---@param entity ghost.Entity
---@param yaw number
---@param pitch? number
function ghost.world.set_tilt(entity, yaw, pitch) end

---Sets its velocity, or its body's, in pixels a second.
---@param entity ghost.Entity
---@param vx number
---@param vy number
function ghost.world.set_velocity(entity, vx, vy) end

---Shows or hides it and its children. A hidden entity still moves and is found.
---@param entity ghost.Entity
---@param visible boolean
function ghost.world.set_visible(entity, visible) end

---Sets what it does at maps and other static or kinematic bodies.
---@param entity ghost.Entity
---@param walls "none"|"stop"|"slide"|"bounce"|"remove"
function ghost.world.set_walls(entity, walls) end

---Draws what is lower on the screen in front, in one layer, as a top-down game does. Children sort with their root parent, and `depth` counts as pixels further up.
---@param layer integer
---@param sorted? boolean
function ghost.world.sort_by_y(layer, sorted) end

---Makes an entity. `ghost.render.world` draws it.
---@param options? ghost.EntityOptions
---@return ghost.Entity entity
function ghost.world.spawn(options) end

---Stops steering it. It keeps its velocity.
---@param entity ghost.Entity
function ghost.world.stop_seeking(entity) end

---Sets what `read` lists, as the setters would. A number that the layout calls `_` is skipped.
---@param tag string?
---@param layout string
---@param numbers number[]
function ghost.world.write(tag, layout, numbers) end
