"""Saves kit.blend, with one model for each thing that Blender's exporter drops or changes by default."""

import sys
from pathlib import Path

import bpy

folder = Path(sys.argv[-1])
# The default lamp stays, as it does in most people's files.
bpy.data.objects.remove(bpy.data.objects["Cube"])


def cube(name, x):
    bpy.ops.mesh.primitive_cube_add(size=1, location=(x, 0, 0))
    bpy.context.object.name = name
    return bpy.context.object


def add_studs(model, keep_mesh):
    tree = bpy.data.node_groups.new("Studs", "GeometryNodeTree")
    for way in ("INPUT", "OUTPUT"):
        tree.interface.new_socket("Geometry", in_out=way, socket_type="NodeSocketGeometry")
    source, result = tree.nodes.new("NodeGroupInput"), tree.nodes.new("NodeGroupOutput")
    stud, scatter, join = (tree.nodes.new(f"GeometryNode{n}") for n in ("MeshCube", "InstanceOnPoints", "JoinGeometry"))
    stud.inputs["Size"].default_value = (0.1, 0.1, 0.1)
    tree.links.new(source.outputs[0], scatter.inputs["Points"])
    tree.links.new(stud.outputs[0], scatter.inputs["Instance"])
    for node in (scatter, source) if keep_mesh else (scatter,):
        tree.links.new(node.outputs[0], join.inputs[0])
    tree.links.new(join.outputs[0], result.inputs[0])
    model.modifiers.new("Studs", "NODES").node_group = tree


def paint(model, file_format):
    image = bpy.data.images.new("Paint", 4, 4)
    image.filepath_raw = str(folder / f"{model.name}.{file_format.lower()}")
    image.file_format = file_format
    image.save()
    material = bpy.data.materials.new(model.name)
    texture = material.node_tree.nodes.new("ShaderNodeTexImage")
    texture.image = bpy.data.images.load(image.filepath_raw)
    material.node_tree.links.new(texture.outputs[0], material.node_tree.nodes["Principled BSDF"].inputs[0])
    model.data.materials.append(material)


add_studs(cube("studded", 0), keep_mesh=True)
add_studs(cube("studs", 3), keep_mesh=False)
paint(cube("webp", 6), "WEBP")
paint(cube("gone", 9), "PNG")

flame = bpy.data.objects.new("flame", bpy.data.lights.new("flame", "POINT"))
flame.parent, flame.location = bpy.data.objects["studded"], (0, 0, 1)
bpy.context.scene.collection.objects.link(flame)

second = bpy.data.scenes.new("More").collection
other = cube("other", 12)
other.users_collection[0].objects.unlink(other)
second.objects.link(other)
second.objects.link(bpy.data.objects["webp"])

bpy.ops.wm.save_as_mainfile(filepath=str(folder / "kit.blend"))
(folder / "gone.png").unlink()
