"""Exports the open .blend file as GLB, to the path that is the last argument. Tilewright runs it to read a kit."""

import json
import struct
import sys
from collections.abc import Iterator
from pathlib import Path

import bpy
from bpy.types import Image, NodeTree

# The bytes before the JSON in a GLB: the magic word, the version, the file's length, and the JSON's length and type.
GLB_HEADER = struct.Struct("<4sIII4s")


def images_in(tree: NodeTree | None) -> Iterator[Image]:
    """Lists the images that a material's nodes use, also within groups."""
    for node in tree.nodes if tree else ():
        if node.type == "GROUP":
            yield from images_in(node.node_tree)
        elif node.type == "TEX_IMAGE" and node.image and any(output.is_linked for output in node.outputs):
            yield node.image


def is_missing(image: Image) -> bool:
    path = Path(bpy.path.abspath(image.filepath, library=image.library))
    return image.source == "FILE" and not image.packed_file and not path.is_file()


def note_missing_images(path: Path) -> None:
    """Lists in the GLB's extras the images that the exporter left out of its materials, in silence."""
    data = path.read_bytes()
    magic, version, _, length, kind = GLB_HEADER.unpack_from(data)
    end = GLB_HEADER.size + length
    gltf = json.loads(data[GLB_HEADER.size : end])
    exported = {material.get("name") for material in gltf.get("materials", [])}
    images = (image for each in bpy.data.materials if each.name in exported for image in images_in(each.node_tree))
    gltf["asset"]["extras"] = {"missingImages": sorted({image.filepath for image in images if is_missing(image)})}
    text = json.dumps(gltf).encode()
    text += b" " * (-len(text) % 4)
    header = GLB_HEADER.pack(magic, version, len(data) - length + len(text), len(text), kind)
    path.write_bytes(header + text + data[end:])


def has_tinted_texture_array() -> bool:
    """Whether a mesh has four UV maps and vertex colours, which tint it whatever its material says."""
    objects = (each.object for each in bpy.context.evaluated_depsgraph_get().object_instances)
    meshes = (each.data for each in objects if each.type == "MESH" and not each.hide_render)
    return any(len(mesh.uv_layers) >= 4 and mesh.color_attributes for mesh in meshes)


def export(path: Path) -> None:
    options = {
        "export_format": "GLB",
        "export_apply": True,
        "export_tangents": True,
        "export_animations": False,
        "export_lights": True,
        "use_visible": True,
        "use_renderable": True,
    }
    # Godot opens a .blend file with these two settings, which Blender has had since 4.0.
    if bpy.app.version >= (4, 0):
        options |= {"export_gn_mesh": True, "export_import_convert_lighting_mode": "COMPAT"}
    # By default Blender exports white for a material that does not use the colours. This holds for the whole file.
    if has_tinted_texture_array():
        if bpy.app.version < (4, 2):
            raise RuntimeError("a model with four UV maps and vertex colours needs Blender 4.2 or later")
        options["export_vertex_color"] = "ACTIVE"
    bpy.ops.export_scene.gltf(filepath=str(path), **options)
    note_missing_images(path)


export(Path(sys.argv[-1]))
