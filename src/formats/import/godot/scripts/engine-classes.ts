/** What has to be known of Godot's own classes to read a script. A test compares these lists with Godot's. */

import type { LevelKind } from "../../../../model/level.ts";

const words = (text: string): string[] => text.match(/\w+/g) ?? [];

const NODES_3D = words(`
  AimModifier3D AnimatableBody3D AnimatedSprite3D Area3D AudioListener3D AudioStreamPlayer3D BoneAttachment3D
  BoneConstraint3D BoneTwistDisperser3D CCDIK3D CPUParticles3D CSGBox3D CSGCombiner3D CSGCylinder3D CSGMesh3D
  CSGPolygon3D CSGPrimitive3D CSGShape3D CSGSphere3D CSGTorus3D Camera3D ChainIK3D CharacterBody3D CollisionObject3D
  CollisionPolygon3D CollisionShape3D ConeTwistJoint3D ConvertTransformModifier3D CopyTransformModifier3D Decal
  DirectionalLight3D FABRIK3D FogVolume GPUParticles3D GPUParticlesAttractor3D GPUParticlesAttractorBox3D
  GPUParticlesAttractorSphere3D GPUParticlesAttractorVectorField3D GPUParticlesCollision3D
  GPUParticlesCollisionBox3D GPUParticlesCollisionHeightField3D GPUParticlesCollisionSDF3D
  GPUParticlesCollisionSphere3D Generic6DOFJoint3D GeometryInstance3D GridMap HingeJoint3D IKModifier3D
  ImporterMeshInstance3D IterateIK3D JacobianIK3D Joint3D Label3D Light3D LightmapGI LightmapProbe
  LimitAngularVelocityModifier3D LookAtModifier3D Marker3D MeshInstance3D ModifierBoneTarget3D MultiMeshInstance3D
  NavigationLink3D NavigationObstacle3D NavigationRegion3D Node3D OccluderInstance3D OmniLight3D
  OpenXRCompositionLayer OpenXRCompositionLayerCylinder OpenXRCompositionLayerEquirect OpenXRCompositionLayerQuad
  OpenXRHand OpenXRRenderModel OpenXRRenderModelManager OpenXRVisibilityMask Path3D PathFollow3D PhysicalBone3D
  PhysicalBoneSimulator3D PhysicsBody3D PinJoint3D RayCast3D ReflectionProbe RemoteTransform3D RetargetModifier3D
  RigidBody3D RootMotionView ShapeCast3D Skeleton3D SkeletonIK3D SkeletonModifier3D SliderJoint3D SoftBody3D
  SplineIK3D SpotLight3D SpringArm3D SpringBoneCollision3D SpringBoneCollisionCapsule3D SpringBoneCollisionPlane3D
  SpringBoneCollisionSphere3D SpringBoneSimulator3D Sprite3D SpriteBase3D StaticBody3D TwoBoneIK3D VehicleBody3D
  VehicleWheel3D VisibleOnScreenEnabler3D VisibleOnScreenNotifier3D VisualInstance3D VoxelGI XRAnchor3D
  XRBodyModifier3D XRCamera3D XRController3D XRFaceModifier3D XRHandModifier3D XRNode3D XROrigin3D`);

const NODES_2D = words(`
  AnimatableBody2D AnimatedSprite2D Area2D AudioListener2D AudioStreamPlayer2D BackBufferCopy Bone2D CPUParticles2D
  Camera2D CanvasGroup CanvasModulate CharacterBody2D CollisionObject2D CollisionPolygon2D CollisionShape2D
  DampedSpringJoint2D DirectionalLight2D GPUParticles2D GrooveJoint2D Joint2D Light2D LightOccluder2D Line2D
  Marker2D MeshInstance2D MultiMeshInstance2D NavigationLink2D NavigationObstacle2D NavigationRegion2D Node2D
  Parallax2D ParallaxLayer Path2D PathFollow2D PhysicalBone2D PhysicsBody2D PinJoint2D PointLight2D Polygon2D
  RayCast2D RemoteTransform2D RigidBody2D ShapeCast2D Skeleton2D Sprite2D StaticBody2D TileMap TileMapLayer
  TouchScreenButton VisibleOnScreenEnabler2D VisibleOnScreenNotifier2D`);

const OTHER_NODES = words(`
  AcceptDialog AnimationMixer AnimationPlayer AnimationTree AspectRatioContainer AudioStreamPlayer BaseButton
  BoxContainer Button CanvasItem CanvasLayer CenterContainer CheckBox CheckButton CodeEdit ColorPicker
  ColorPickerButton ColorRect ConfirmationDialog Container Control FileDialog FlowContainer FoldableContainer
  GraphEdit GraphElement GraphFrame GraphNode GridContainer HBoxContainer HFlowContainer HScrollBar HSeparator
  HSlider HSplitContainer HTTPRequest InstancePlaceholder ItemList Label LineEdit LinkButton MarginContainer MenuBar
  MenuButton MissingNode MultiplayerSpawner MultiplayerSynchronizer NavigationAgent2D NavigationAgent3D
  NinePatchRect Node OptionButton Panel PanelContainer ParallaxBackground Popup PopupMenu PopupPanel ProgressBar
  Range ReferenceRect ResourcePreloader RichTextLabel ScrollBar ScrollContainer Separator ShaderGlobalsOverride
  Slider SpinBox SplitContainer StatusIndicator SubViewport SubViewportContainer TabBar TabContainer TextEdit
  TextureButton TextureProgressBar TextureRect Timer Tree VBoxContainer VFlowContainer VScrollBar VSeparator VSlider
  VSplitContainer VideoStreamPlayer Viewport Window WorldEnvironment`);

export const isNodeClass = (name: string): boolean => kindOfNode(name) !== undefined || OTHER_NODES.includes(name);

/** The kind of level in which a node of this class has a place. */
export const kindOfNode = (name: string): LevelKind | undefined =>
  NODES_3D.includes(name) ? "3d" : NODES_2D.includes(name) ? "2d" : undefined;

/** The enums that belong to no class. */
export const GLOBAL_ENUMS = words(`
  Side Corner Orientation ClockDirection HorizontalAlignment VerticalAlignment InlineAlignment EulerOrder Key
  KeyModifierMask KeyLocation MouseButton MouseButtonMask JoyButton JoyAxis MIDIMessage Error PropertyHint
  PropertyUsageFlags MethodFlags`);

/** The types of value that are no objects. */
export const VALUE_TYPES = words(`
  Variant bool int float String Vector2 Vector2i Rect2 Rect2i Vector3 Vector3i Transform2D Vector4 Vector4i Plane
  Quaternion AABB Basis Transform3D Projection Color StringName NodePath RID Callable Signal Dictionary Array
  PackedByteArray PackedInt32Array PackedInt64Array PackedFloat32Array PackedFloat64Array PackedStringArray
  PackedVector2Array PackedVector3Array PackedColorArray PackedVector4Array`);

/** The classes that are usual as the root of a scene, each with its base and its own properties. */
const PROPERTIES = new Map<string, [base: string, names: string]>(
  Object.entries({
    Node: [
      "",
      `name unique_name_in_owner scene_file_path owner process_mode process_priority process_physics_priority
    process_thread_group process_thread_group_order process_thread_messages physics_interpolation_mode
    auto_translate_mode editor_description script`,
    ],
    CanvasItem: [
      "Node",
      `visible modulate self_modulate show_behind_parent top_level clip_children light_mask visibility_layer z_index
    z_as_relative y_sort_enabled texture_filter texture_repeat material use_parent_material`,
    ],
    Node2D: ["CanvasItem", `position rotation rotation_degrees scale skew transform`],
    Node3D: [
      "Node",
      `transform position rotation rotation_degrees quaternion basis scale rotation_edit_mode rotation_order top_level
    visible visibility_parent`,
    ],
    Marker2D: ["Node2D", `gizmo_extents`],
    Marker3D: ["Node3D", `gizmo_extents`],
    CollisionObject2D: ["Node2D", `disable_mode collision_layer collision_mask collision_priority input_pickable`],
    CollisionObject3D: [
      "Node3D",
      `disable_mode collision_layer collision_mask collision_priority input_ray_pickable input_capture_on_drag`,
    ],
    PhysicsBody2D: ["CollisionObject2D", ``],
    PhysicsBody3D: [
      "CollisionObject3D",
      `axis_lock_linear_x axis_lock_linear_y axis_lock_linear_z axis_lock_angular_x axis_lock_angular_y
    axis_lock_angular_z`,
    ],
    Area2D: [
      "CollisionObject2D",
      `monitoring monitorable priority gravity_space_override gravity_point gravity_point_unit_distance
    gravity_point_center gravity_direction gravity linear_damp_space_override linear_damp
    angular_damp_space_override angular_damp audio_bus_override audio_bus_name`,
    ],
    Area3D: [
      "CollisionObject3D",
      `monitoring monitorable priority gravity_space_override gravity_point gravity_point_unit_distance
    gravity_point_center gravity_direction gravity linear_damp_space_override linear_damp
    angular_damp_space_override angular_damp wind_force_magnitude wind_attenuation_factor wind_source_path
    audio_bus_override audio_bus_name reverb_bus_enabled reverb_bus_name reverb_bus_amount reverb_bus_uniformity`,
    ],
    StaticBody2D: ["PhysicsBody2D", `physics_material_override constant_linear_velocity constant_angular_velocity`],
    StaticBody3D: ["PhysicsBody3D", `physics_material_override constant_linear_velocity constant_angular_velocity`],
    AnimatableBody2D: ["StaticBody2D", `sync_to_physics`],
    AnimatableBody3D: ["StaticBody3D", `sync_to_physics`],
    CharacterBody2D: [
      "PhysicsBody2D",
      `motion_mode up_direction velocity slide_on_ceiling max_slides wall_min_slide_angle floor_stop_on_slope
    floor_constant_speed floor_block_on_wall floor_max_angle floor_snap_length platform_on_leave
    platform_floor_layers platform_wall_layers safe_margin`,
    ],
    CharacterBody3D: [
      "PhysicsBody3D",
      `motion_mode up_direction slide_on_ceiling velocity max_slides wall_min_slide_angle floor_stop_on_slope
    floor_constant_speed floor_block_on_wall floor_max_angle floor_snap_length platform_on_leave
    platform_floor_layers platform_wall_layers safe_margin`,
    ],
    RigidBody2D: [
      "PhysicsBody2D",
      `mass physics_material_override gravity_scale center_of_mass_mode center_of_mass inertia sleeping can_sleep
    lock_rotation freeze freeze_mode custom_integrator continuous_cd contact_monitor max_contacts_reported
    linear_velocity linear_damp_mode linear_damp angular_velocity angular_damp_mode angular_damp constant_force
    constant_torque`,
    ],
    RigidBody3D: [
      "PhysicsBody3D",
      `mass physics_material_override gravity_scale center_of_mass_mode center_of_mass inertia sleeping can_sleep
    lock_rotation freeze freeze_mode custom_integrator continuous_cd contact_monitor max_contacts_reported
    linear_velocity linear_damp_mode linear_damp angular_velocity angular_damp_mode angular_damp constant_force
    constant_torque`,
    ],
    Sprite2D: [
      "Node2D",
      `texture centered offset flip_h flip_v hframes vframes frame frame_coords region_enabled region_rect
    region_filter_clip_enabled`,
    ],
    AnimatedSprite2D: [
      "Node2D",
      `sprite_frames animation autoplay frame frame_progress speed_scale centered offset flip_h flip_v`,
    ],
    VisualInstance3D: ["Node3D", `layers sorting_offset sorting_use_aabb_center`],
    GeometryInstance3D: [
      "VisualInstance3D",
      `material_override material_overlay transparency cast_shadow extra_cull_margin custom_aabb lod_bias
    ignore_occlusion_culling gi_mode gi_lightmap_texel_scale gi_lightmap_scale visibility_range_begin
    visibility_range_begin_margin visibility_range_end visibility_range_end_margin visibility_range_fade_mode`,
    ],
    MeshInstance3D: ["GeometryInstance3D", `mesh skin skeleton`],
    Path2D: ["Node2D", `curve`],
    Path3D: ["Node3D", `curve debug_custom_color`],
  }),
);

/** All the properties of a class of node, if they are known. */
export function propertiesOfNode(name: string): string[] | undefined {
  const [base, names] = PROPERTIES.get(name) ?? [];
  return names === undefined ? undefined : [...words(names), ...(propertiesOfNode(base ?? "") ?? [])];
}

/** A class of node and all that it inherits from, if they are known. */
export function ancestryOfNode(name: string): string[] | undefined {
  const base = PROPERTIES.get(name)?.[0];
  return base === undefined ? undefined : [name, ...(ancestryOfNode(base) ?? [])];
}

const MODELS = [".glb", ".gltf", ".fbx", ".blend"];
const IMAGES = [".png", ".jpg", ".jpeg", ".webp", ".svg", ".tga", ".bmp", ".dds", ".ktx", ".exr", ".hdr"];
const SAVED = [".tres", ".res"];

/** The resources that are usually exported, with the endings of the files that Godot loads as each. */
export const RESOURCE_ENDINGS = new Map<string, readonly string[] | undefined>([
  ["Resource", undefined],
  ["PackedScene", [".tscn", ".scn", ...MODELS]],
  ["Texture", [...IMAGES, ...SAVED]],
  ["Texture2D", [...IMAGES, ...SAVED]],
  ["CompressedTexture2D", IMAGES],
  ["AudioStream", [".ogg", ".wav", ".mp3", ...SAVED]],
  ["AudioStreamOggVorbis", [".ogg"]],
  ["AudioStreamWAV", [".wav"]],
  ["AudioStreamMP3", [".mp3"]],
  ["VideoStream", [".ogv"]],
  ["Mesh", [".obj", ".mesh", ...SAVED]],
  ["ArrayMesh", [".obj", ".mesh", ...SAVED]],
  ["Material", [".material", ...SAVED]],
  ["Font", [".ttf", ".otf", ".woff", ".woff2", ...SAVED]],
  ["FontFile", [".ttf", ".otf", ".woff", ".woff2", ...SAVED]],
  ["Shader", [".gdshader", ...SAVED]],
  ["Script", [".gd", ".cs"]],
  ["GDScript", [".gd"]],
  ["JSON", [".json"]],
]);

export const endingsOfResource = (name: string): readonly string[] | undefined =>
  RESOURCE_ENDINGS.has(name) ? RESOURCE_ENDINGS.get(name) : SAVED;
