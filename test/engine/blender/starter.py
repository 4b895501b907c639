"""Uses the starter as a person would, and leaves renders, exports and report.json in the current folder.

blender -b --factory-startup -P starter.py -- <engine>
"""

import json
import runpy
import sys
from pathlib import Path

import bpy

ROOT = Path(__file__).parents[3]
SAMPLES = ROOT / "test/fixtures/uv-tiling"
ATLAS = SAMPLES / "atlas.png"
HERE = Path.cwd()
PIXELS_A_METRE = 64
report = {}


def clear():
    for obj in list(bpy.data.objects):
        bpy.data.objects.remove(obj)


def error_of(operator, **options):
    try:
        operator(**options)
    except RuntimeError as error:
        return str(error).strip()


def set_up(atlas=ATLAS, **options):
    return error_of(bpy.ops.tilewright.set_up, filepath=str(HERE / atlas), **options)


def wall():
    clear()
    bpy.ops.import_scene.gltf(filepath=str(SAMPLES / "wall.glb"))
    return bpy.data.objects["Wall"]


def cube(maps=()):
    """A 2 m cube whose every UV map holds its own first place in the list, with one corner pinned."""
    clear()
    bpy.ops.mesh.primitive_cube_add(calc_uvs=False)
    mesh = bpy.context.object.data
    for place, name in enumerate(maps):
        mesh.uv_layers.new(name=name).data.foreach_set("uv", [100 + place] * 48)
        mesh.uv_layers[name].data[0].pin_uv = True
    return bpy.context.object


def uvs(obj):
    return {layer.name: [corner.uv[:] for corner in layer.data] for layer in obj.data.uv_layers}


def paint(obj, colour):
    colours = obj.data.color_attributes
    colours.new("Paint", "FLOAT_COLOR", "CORNER").data.foreach_set("color", [*colour, 1] * len(obj.data.loops))
    colours.render_color_index = colours.active_color_index = colours.find("Paint")


def place_tiles(obj, boxes):
    """Gives each quad of the wall a box (left, top, right, bottom) of the tile map, with V down as in glTF."""
    for corner, uv in zip(obj.data.loops, obj.data.uv_layers[3].data):
        quad, place = divmod(corner.vertex_index, 4)
        left, top, right, bottom = boxes[quad]
        uv.uv = [(left, 1 - bottom), (right, 1 - bottom), (right, 1 - top), (left, 1 - top)][place]


def render(name, channel="Base Color"):
    """Renders one input of the wall's shader, unlit and with its holes, at one sample in each pixel's centre."""
    obj = bpy.data.objects["Wall"]
    # A sample that falls exactly between two triangles would otherwise be lit by the other one's emission.
    obj.visible_diffuse = obj.visible_glossy = False
    tree = obj.active_material.node_tree
    shader = next(node for node in tree.nodes if node.type == "BSDF_PRINCIPLED").inputs
    tree.links.new(shader[channel].links[0].from_socket, shader["Emission Color"])
    shader["Emission Strength"].default_value = 1
    scene = bpy.context.scene
    bpy.ops.object.camera_add(location=(2, -3, 0.5), rotation=(1.5707963, 0, 0))
    scene.camera = bpy.context.object
    scene.camera.data.type, scene.camera.data.ortho_scale = "ORTHO", 4
    scene.render.engine = sys.argv[-1]
    scene.render.resolution_x, scene.render.resolution_y = 4 * PIXELS_A_METRE, PIXELS_A_METRE
    scene.render.film_transparent, scene.render.dither_intensity = True, 0
    scene.render.filter_size = scene.cycles.filter_width = 0.01
    scene.cycles.samples = scene.eevee.taa_render_samples = 1
    scene.cycles.use_denoising = False
    scene.view_settings.view_transform = "Standard" if channel == "Base Color" else "Raw"
    scene.render.filepath = str(HERE / f"{name}.png")
    bpy.ops.render.render(write_still=True)


def export(name):
    bpy.ops.export_scene.gltf(filepath=str(HERE / f"{name}.glb"))


def pictures():
    wall()
    set_up(nearest=True)
    render("wall")

    obj = wall()
    paint(obj, (0.5, 1, 0))
    set_up()
    export("painted")
    render("painted")

    place_tiles(wall(), [(0.25, 0.25, 0.5, 0.5), (0.5, 0.75, 0.5, 0.75), (1, 1, 1, 1), (-2, -2, -1, -1)])
    set_up()
    render("borders")

    # Eight texels across each quad, around the point where four repeats meet.
    for corner in wall().data.uv_layers[2].data:
        corner.uv = [(value - 0.25) / 8 for value in corner.uv]
    set_up()
    render("magnified")

    obj = wall()
    place_tiles(obj, [(0, 0, 1 / 3, 0.5), (2 / 3, 0, 1, 0.5), (0, 0.5, 1 / 3, 1), (1 / 3, 0.5, 2 / 3, 1)])
    set_up("wide.png", columns=3, rows=2, nearest=True)
    render("wide-grid")

    for name, cut_out in [("cut-out", True), ("opaque", False)]:
        wall()
        set_up("holes.png", nearest=True, cut_out=cut_out)
        render(name)

    for channel in ["Normal", "Roughness"]:
        wall()
        set_up("holes.png", nearest=True, normal="normal.png", roughness=str(HERE / "roughness.png"))
        render(f"shown-{channel}", channel)


def maps():
    report["orders"] = {}
    for names in json.loads((HERE / "orders.json").read_text()):
        obj = cube(names)
        error = set_up()
        layers = obj.data.uv_layers
        kept = [
            f"{layer.name}:{layer.data[0].uv.x - 100:.0f}" if layer.data[0].pin_uv else layer.name for layer in layers
        ]
        report["orders"][" ".join(names)] = {"maps": " ".join(kept), "error": error}

    obj = cube()
    obj.scale.z = 2
    bpy.context.view_layer.update()
    for run in ["first", "second"]:
        set_up(columns=4, rows=2)
        report[run] = {
            "uvs": uvs(obj),
            "colours": obj.data.color_attributes.keys(),
            "slots": obj.material_slots.keys(),
            "nodes": len(obj.active_material.node_tree.nodes),
            "files": bpy.data.materials.keys() + bpy.data.images.keys(),
        }

    obj = cube()
    bpy.ops.object.mode_set(mode="EDIT")
    report["slice too early"] = error_of(bpy.ops.tilewright.put_in_slice, number=1)
    set_up(columns=4, rows=2)
    report["slice too high"] = error_of(bpy.ops.tilewright.put_in_slice, number=8)
    bpy.ops.mesh.select_all(action="DESELECT")
    bpy.ops.object.mode_set(mode="OBJECT")
    obj.data.polygons[1].select = True
    bpy.ops.object.mode_set(mode="EDIT")
    bpy.ops.tilewright.put_in_slice(number=6)
    bpy.ops.object.mode_set(mode="OBJECT")
    report["edited"] = uvs(obj)["tile"]


def materials():
    obj = cube()
    for name in ["Brick", "Moss"]:
        obj.data.materials.append(bpy.data.materials.new(name))
    obj.data.polygons[2].material_index = 1
    twin = obj.copy()
    bpy.context.collection.objects.link(twin)
    bpy.ops.object.light_add()
    bpy.ops.object.select_all(action="SELECT")
    report["materials"] = {
        "error": set_up(),
        "shown": obj.material_slots.keys() + twin.material_slots.keys(),
        "kept": [obj.data.materials[face.material_index].name for face in obj.data.polygons],
    }
    export("plain")


def refusals():
    obj = cube()
    report["refusals"] = [set_up("absent.png"), set_up("orders.json"), set_up(columns=3)]
    obj.data.attributes.new("scale", "FLOAT", "POINT")
    report["refusals"].append(set_up())
    report["after refusals"] = obj.data.uv_layers.keys() + obj.material_slots.keys()


def blend_files():
    for name, count in [("four-maps", 4), ("one-map", 1)]:
        obj = cube("abcd"[:count])
        paint(obj, (0.5, 1, 0))
        bare = obj.copy()
        bare.name, bare.data = "Bare", obj.data.copy()
        bpy.context.collection.objects.link(bare)
        obj.data.materials.append(bpy.data.materials.new("Untinted"))
        bpy.ops.wm.save_as_mainfile(filepath=str(HERE / f"{name}.blend"), copy=True)


bpy.context.scene.world = None
for _ in range(2):
    runpy.run_path(str(ROOT / "blender/texture_array.py"), run_name="__main__")
report["menu entries"] = [
    sum(entry.__module__ == "__main__" for entry in menu.draw._draw_funcs)
    for menu in (bpy.types.VIEW3D_MT_object, bpy.types.VIEW3D_MT_edit_mesh_faces)
]
for case in (pictures, maps, materials, refusals, blend_files):
    case()
(HERE / "report.json").write_text(json.dumps(report))
