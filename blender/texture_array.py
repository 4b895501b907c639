"""Sets meshes up for Tilewright's texture arrays, and previews them as Godot will draw them.

Run it from the Text Editor, or install it as an add-on.
"""

import math
from pathlib import Path

import bmesh
import bpy
from bpy.props import BoolProperty, IntProperty, StringProperty
from bpy.types import Context, Image, Material, Menu, Mesh, Node, NodeSocket, NodeTree, Object, Operator
from bpy_extras.io_utils import ImportHelper

bl_info = {
    "name": "Tilewright Texture Array",
    "description": "Adds the four UV maps of a texture array, and a preview material",
    "location": "Object > Set Up Texture Array; in Edit Mode, Face > Put in Slice",
    "blender": (4, 2, 0),
    "category": "UV",
}

MAX_UV_MAPS = 8
# In slices. Without it, rounding speckles a face that is shrunk to a point on a border.
BORDER_NUDGE = 1e-5

Grid = tuple[int, int]
Pair = tuple[float, float]
Input = NodeSocket | float | tuple[float, ...]


def slice_corners(number: int, grid: Grid, count: int) -> list[Pair]:
    """A regular polygon well inside a slice. Slices count from the top, and Blender's V from the bottom."""
    row, column = divmod(number, grid[0])
    angles = [math.tau * (corner / count + 5 / 8) for corner in range(count)]
    return [
        ((column + 0.5 + 0.4 * math.cos(a)) / grid[0], 1 - (row + 0.5 - 0.4 * math.sin(a)) / grid[1]) for a in angles
    ]


def box_projection(obj: Object, grid: Grid) -> list[Pair]:
    """One repeat a metre for each face corner, upright and unmirrored on walls."""
    mesh, size, uvs = obj.data, obj.matrix_world.to_scale(), []
    for face in mesh.polygons:
        axis = max(range(3), key=lambda i: abs(face.normal[i]))
        sign = math.copysign(1, face.normal[axis])
        for vertex in face.vertices:
            x, y, z = mesh.vertices[vertex].co * size
            u, v = [(sign * y, z), (-sign * x, z), (sign * x, y)][axis]
            uvs.append((u / grid[0], v / grid[1]))
    return uvs


def add_uv_maps(obj: Object, grid: Grid) -> None:
    """Puts scale and tile third and fourth, as glTF knows a map only by its place. No map's data is lost."""
    mesh, maps = obj.data, obj.data.uv_layers
    names = maps.keys()
    roles = {2: "scale", 3: "tile"}
    if not obj.is_editable or not mesh.is_editable:
        raise ValueError("it is linked from another file. Make it local, or set it up there.")
    for role in roles.values():
        if role in mesh.attributes and role not in names:
            raise ValueError(f'its attribute "{role}" is not a UV map. Rename the attribute.')
    if not {"scale", "tile"} & set(names[:2]):
        for place, role in roles.items():
            if place < len(names) and role not in names and names[place] not in roles.values():
                names[place] = role
    own = [name for name in names if name not in roles.values()]
    if len(own) > MAX_UV_MAPS - 2:
        raise ValueError(f"Blender allows {MAX_UV_MAPS} UV maps, which leaves no room for scale and tile. Remove some.")

    for layer, name in zip(maps, names):
        layer.name = name
    for name in ["uv1", "uv2"][len(own) :]:
        own.append(maps.new(name=name).name)
    starts = {
        "scale": lambda: box_projection(obj, grid),
        "tile": lambda: [uv for face in mesh.polygons for uv in slice_corners(0, grid, face.loop_total)],
    }
    for role, start in starts.items():
        if role not in maps:
            maps.new(name=role).data.foreach_set("uv", [value for uv in start() for value in uv])
    order_uv_maps(mesh, [*own[:2], "scale", "tile", *own[2:]])


def order_uv_maps(mesh: Mesh, order: list[str]) -> None:
    """Blender cannot move a map, so each is removed and added again at the end."""
    maps = mesh.uv_layers
    if maps.keys() == order:
        return
    active, rendered = maps.active.name, next((layer.name for layer in maps if layer.active_render), order[0])
    for name in order:
        saved = [(corner.uv[:], corner.pin_uv) for corner in maps[name].data]
        maps.remove(maps[name])
        for corner, (uv, pinned) in zip(maps.new(name=name).data, saved):
            corner.uv, corner.pin_uv = uv, pinned
    maps.active = maps[active]
    maps[rendered].active_render = True


def add_vertex_colours(mesh: Mesh) -> None:
    """EEVEE cannot tell a missing colour attribute from a black one, so a mesh without any gets a white one."""
    colours = mesh.color_attributes
    if not colours:
        colours.new("Color", "BYTE_COLOR", "CORNER").data.foreach_set("color", [1.0] * 4 * len(mesh.loops))
    colours.render_color_index = max(colours.render_color_index, 0)
    colours.active_color_index = max(colours.active_color_index, 0)


def add_node(tree: NodeTree, kind: str, inputs: dict[int | str, Input] | None = None, **settings: object) -> Node:
    """Adds a node to the right of those that feed it."""
    node = tree.nodes.new(f"ShaderNode{kind}")
    for name, setting in settings.items():
        setattr(node, name, setting)
    x = 0.0
    for key, value in (inputs or {}).items():
        if isinstance(value, NodeSocket):
            tree.links.new(value, node.inputs[key])
            x = max(x, value.node.location.x + 300)
        else:
            node.inputs[key].default_value = value
    node.location = x, -300 * sum(other.location.x == x for other in tree.nodes if other != node)
    return node


def vector_math(tree: NodeTree, operation: str, *inputs: Input) -> NodeSocket:
    return add_node(tree, "VectorMath", dict(enumerate(inputs)), operation=operation).outputs[0]


def mix(tree: NodeTree, factor: Input, a: Input, b: Input, blend: str = "MIX") -> NodeSocket:
    # The colour sockets of a Mix node share their names with its number and vector sockets.
    return add_node(tree, "Mix", {0: factor, 6: a, 7: b}, data_type="RGBA", blend_type=blend).outputs[2]


def slice_position(tree: NodeTree, grid: Grid) -> NodeSocket:
    """The column and row of the tile map's slice, both counted from the bottom left."""
    columns, rows = grid
    tile = add_node(tree, "UVMap", uv_map="tile").outputs[0]
    from_top = vector_math(tree, "MULTIPLY_ADD", tile, (columns, -rows, 0), (BORDER_NUDGE, rows + BORDER_NUDGE, 0))
    cell = vector_math(tree, "MAXIMUM", vector_math(tree, "FLOOR", from_top), (0, 0, 0))
    cell = vector_math(tree, "MINIMUM", cell, (columns - 1, rows - 1, 0))
    return vector_math(tree, "MULTIPLY_ADD", cell, (1, -1, 0), (0, rows - 1, 0))


def sample(tree: NodeTree, image: Image, grid: Grid, position: NodeSocket, nearest: bool) -> list[NodeSocket]:
    """Colour and alpha. Blender's own filter would read the next slice, so this one wraps each texel by itself."""
    width, height = image.size
    size = (width // grid[0], height // grid[1], 1)
    shift = 0 if nearest else -0.5
    scale = add_node(tree, "UVMap", uv_map="scale").outputs[0]
    texel = vector_math(tree, "MULTIPLY_ADD", scale, (width, height, 0), (shift, shift, 0))
    whole = vector_math(tree, "FLOOR", texel)

    def read(dx: int, dy: int) -> list[NodeSocket]:
        centre = vector_math(tree, "ADD", whole, (dx + 0.5, dy + 0.5, 0))
        in_slice = vector_math(tree, "FRACTION", vector_math(tree, "DIVIDE", centre, size))
        uv = vector_math(tree, "DIVIDE", vector_math(tree, "ADD", position, in_slice), (*grid, 1))
        return add_node(tree, "TexImage", {0: uv}, image=image, interpolation="Closest").outputs[:2]

    if nearest:
        return read(0, 0)
    x, y, _ = add_node(tree, "SeparateXYZ", {0: vector_math(tree, "FRACTION", texel)}).outputs
    corners = zip(read(0, 0), read(1, 0), read(0, 1), read(1, 1))
    return [mix(tree, y, mix(tree, x, a, b), mix(tree, x, c, d)) for a, b, c, d in corners]


def load_atlas(path: str, grid: Grid, is_data: bool = False) -> Image:
    try:
        image = bpy.data.images.load(path, check_existing=True)
    except RuntimeError as error:
        raise ValueError(f'"{path}" cannot be read. Choose an image file.') from error
    if not image.is_dirty:
        image.reload()
        image.alpha_mode = "CHANNEL_PACKED"
        image.colorspace_settings.is_data = is_data
    width, height = image.size
    if not width:
        raise ValueError(f'"{path}" is not an image that Blender can read. Save it as PNG.')
    if width % grid[0] or height % grid[1]:
        raise ValueError(
            f"{image.name}: {width} x {height} pixels do not divide into {grid[0]} x {grid[1]} slices. "
            "Check Columns and Rows."
        )
    return image


def preview_material(
    atlas: str, grid: Grid, nearest: bool = False, cut_out: bool = False, normal: str = "", roughness: str = ""
) -> Material:
    """The one material for this atlas. Its nodes are built anew on each call."""
    image = load_atlas(atlas, grid)
    normals, roughnesses = (load_atlas(path, grid, is_data=True) if path else None for path in (normal, roughness))
    material = next((m for m in bpy.data.materials if m.get("tilewright_atlas") == image and m.is_editable), None)
    material = material or bpy.data.materials.new(f"Tilewright {image.name}")
    material["tilewright_atlas"], material["tilewright_grid"] = image, grid
    if not material.node_tree:
        material.use_nodes = True
    tree = material.node_tree
    tree.nodes.clear()

    position = slice_position(tree, grid)
    colour, alpha = sample(tree, image, grid, position, nearest)
    # The glTF exporter writes COLOR_0 only when it finds this very multiplication at Base Color.
    tinted = mix(tree, 1, colour, add_node(tree, "VertexColor").outputs[0], "MULTIPLY")
    surface = {"Base Color": tinted, "Roughness": 0.9, "Metallic": 0}
    if cut_out:
        surface["Alpha"] = add_node(tree, "Math", {0: alpha}, operation="ROUND").outputs[0]
    if normals:
        direction = sample(tree, normals, grid, position, nearest)[0]
        surface["Normal"] = add_node(tree, "NormalMap", {"Color": direction}, uv_map="scale").outputs[0]
    if roughnesses:
        channels = sample(tree, roughnesses, grid, position, nearest)[0]
        surface["Roughness"] = add_node(tree, "SeparateColor", {0: channels}).outputs["Green"]
    add_node(tree, "OutputMaterial", {0: add_node(tree, "BsdfPrincipled", surface).outputs[0]})
    return material


def show_material(obj: Object, material: Material) -> None:
    """Links the material to the object, so that the mesh keeps its own materials and each face its slot."""
    if not obj.material_slots:
        obj.data.materials.append(material)
    for slot in obj.material_slots:
        if slot.material != material:
            slot.link = "OBJECT"
            if slot.material and "tilewright_atlas" not in slot.material:
                slot.material.use_fake_user = True
            slot.material = material


def set_up(objects: list[Object], material: Material) -> list[str]:
    """Gives each mesh the four UV maps and the preview material. Returns why any was left as it was."""
    problems = []
    for obj in objects:
        if obj.type != "MESH":
            continue
        try:
            add_uv_maps(obj, tuple(material["tilewright_grid"]))
        except ValueError as error:
            problems.append(f"{obj.name} was not set up: {error}")
        else:
            add_vertex_colours(obj.data)
            show_material(obj, material)
    return problems


def grid_of(obj: Object) -> Grid | None:
    materials = (slot.material for slot in obj.material_slots if slot.material)
    return next((tuple(m["tilewright_grid"]) for m in materials if "tilewright_grid" in m), None)


class TILEWRIGHT_OT_set_up(Operator, ImportHelper):
    """Give the selected meshes the four UV maps of a texture array, and a material that previews an atlas"""

    bl_idname = "tilewright.set_up"
    bl_label = "Set Up Texture Array"
    bl_options = {"REGISTER", "UNDO"}  # noqa: RUF012 (Blender demands a set)

    filter_image: BoolProperty(default=True, options={"HIDDEN"})
    filter_folder: BoolProperty(default=True, options={"HIDDEN"})
    columns: IntProperty(name="Columns", description="Slices across the atlas", default=4, min=1)
    rows: IntProperty(name="Rows", description="Slices down the atlas", default=4, min=1)
    nearest: BoolProperty(name="Nearest", description="Keep pixels sharp")
    cut_out: BoolProperty(name="Cut-out", description="Leave holes where alpha is under a half")
    normal: StringProperty(name="Normal Atlas", description="Optional: a file beside the atlas, or a full path")
    roughness: StringProperty(name="Roughness Atlas", description="Optional: a file beside the atlas, or a full path")

    @classmethod
    def poll(cls, context: Context) -> bool:
        cls.poll_message_set("Select a mesh")
        return any(obj.type == "MESH" for obj in context.selected_objects)

    def execute(self, context: Context) -> set[str]:
        folder = Path(bpy.path.abspath(self.filepath)).parent
        others = [name and str(folder / bpy.path.abspath(name)) for name in (self.normal, self.roughness)]
        try:
            material = preview_material(self.filepath, (self.columns, self.rows), self.nearest, self.cut_out, *others)
        except ValueError as error:
            self.report({"ERROR"}, str(error))
            return {"CANCELLED"}
        # Leaving Edit Mode would overwrite any change made to the mesh meanwhile.
        editing = context.mode == "EDIT_MESH"
        if editing:
            bpy.ops.object.mode_set(mode="OBJECT")
        problems = set_up(context.selected_objects, material)
        if editing:
            bpy.ops.object.mode_set(mode="EDIT")
        for problem in problems:
            self.report({"ERROR"}, problem)
        return {"FINISHED"}


class TILEWRIGHT_OT_put_in_slice(Operator):
    """Move the selected faces into one slice of the tile map"""

    bl_idname = "tilewright.put_in_slice"
    bl_label = "Put in Slice"
    bl_options = {"REGISTER", "UNDO"}  # noqa: RUF012 (Blender demands a set)

    number: IntProperty(name="Slice", description="Counted from 0 at the top left: across, then down", min=0)

    @classmethod
    def poll(cls, context: Context) -> bool:
        return context.mode == "EDIT_MESH"

    def invoke(self, context: Context, _event: bpy.types.Event) -> set[str]:
        return context.window_manager.invoke_props_dialog(self)

    def execute(self, context: Context) -> set[str]:
        objects = [obj for obj in context.objects_in_mode_unique_data if obj.data.total_face_sel]
        for obj in objects:
            grid = grid_of(obj)
            if not grid or "tile" not in obj.data.uv_layers:
                self.report({"ERROR"}, f"{obj.name} has no texture array. Choose Object > Set Up Texture Array.")
                return {"CANCELLED"}
            if self.number >= math.prod(grid):
                self.report({"ERROR"}, f"The atlas of {obj.name} has slices 0 to {math.prod(grid) - 1}.")
                return {"CANCELLED"}
        for obj in objects:
            mesh, grid = bmesh.from_edit_mesh(obj.data), grid_of(obj)
            tile = mesh.loops.layers.uv["tile"]
            for face in (face for face in mesh.faces if face.select):
                for corner, uv in zip(face.loops, slice_corners(self.number, grid, len(face.loops))):
                    corner[tile].uv = uv
            bmesh.update_edit_mesh(obj.data)
        return {"FINISHED"}


def object_entry(menu: Menu, _context: Context) -> None:
    menu.layout.operator_context = "INVOKE_DEFAULT"
    menu.layout.operator(TILEWRIGHT_OT_set_up.bl_idname)


def face_entry(menu: Menu, _context: Context) -> None:
    menu.layout.operator_context = "INVOKE_DEFAULT"
    menu.layout.operator(TILEWRIGHT_OT_put_in_slice.bl_idname)


ENTRIES = [
    (TILEWRIGHT_OT_set_up, bpy.types.VIEW3D_MT_object, object_entry),
    (TILEWRIGHT_OT_put_in_slice, bpy.types.VIEW3D_MT_edit_mesh_faces, face_entry),
]


def register() -> None:
    # Blender checks this for an add-on, but not for a script that is run from the Text Editor.
    if bpy.app.version < bl_info["blender"]:
        raise RuntimeError("Tilewright's texture array script needs Blender 4.2 or later.")
    for operator, menu, entry in ENTRIES:
        # A second run from the Text Editor must replace the first one's entry, which its class remembers.
        if earlier := getattr(bpy.types, operator.__name__, None):
            menu.remove(earlier.menu_entry)
        operator.menu_entry = entry
        bpy.utils.register_class(operator)
        menu.append(entry)


def unregister() -> None:
    for operator, menu, entry in ENTRIES:
        menu.remove(entry)
        if operator.is_registered:
            bpy.utils.unregister_class(operator)


if __name__ == "__main__":
    register()
