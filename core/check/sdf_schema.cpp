#include "core/check/sdf_schema.h"

#include "core/base/numbers.h"
#include "core/base/text.h"

#include <algorithm>
#include <map>

namespace rigsight {
namespace {

/// Each word is `name`, then any of `:type`, `(min,max)`, `=definition` and `!` for required. The definition
/// is named only where elements of one name differ by their place.
const std::map<std::string_view, std::string_view>& schemaTable() {
    static const std::map<std::string_view, std::string_view> table{
        {"actor", "@name! pose:p skin animation script link joint plugin"},
        {"air_pressure", "reference_altitude:d pressure"},
        {"air_speed", "pressure"},
        {"altimeter", "vertical_position vertical_velocity"},
        {"angular_velocity", "x y z"},
        {"animation", "@name! scale:d interpolate_x:b"},
        {"atmosphere", "@type! temperature:d pressure:d temperature_gradient:d"},
        {"attenuation", "range:d linear:d constant:d quadratic:d"},
        {"audio_source", "pitch:d gain:d loop:b pose:p"},
        {"axis", "xyz:3 dynamics limit mimic"},
        {"axis2", "xyz:3 dynamics limit mimic"},
        {"battery", "@name! voltage:d"},
        {"blend", "min_height:d fade_dist:d"},
        {"bounce", "restitution_coefficient:d(0.0,1.0) threshold:d"},
        {"box", "size:3"},
        {"bullet", "friction:d(0.0,) friction2:d(0.0,) fdir1:3 rolling_friction:d"},
        {"camera", "triggered:b horizontal_fov:d(0.001,6.283186) image=camera.image clip save depth_camera "
                   "noise=camera.noise distortion lens visibility_mask:d pose:p"},
        {"camera.image", "width:d height:d anti_aliasing:d"},
        {"camera.noise", "mean:d stddev:d"},
        {"capsule", "radius:d length:d"},
        {"clip", "near:d(0.0,) far:d(0.1,)"},
        {"clouds", "speed:d(0.0,) direction:d(0.0,3.1456) humidity:d(0,1) mean_size:d(0,1) ambient:c"},
        {"collision", "@name! laser_retro:d max_contacts:d density:d pose:p geometry surface"},
        {"cone", "radius:d length:d"},
        {"constraints",
         "cfm:d erp:d contact_surface_layer:d split_impulse:b split_impulse_penetration_threshold:d"},
        {"contact.bullet",
         "soft_cfm:d soft_erp:d kp:d kd:d split_impulse:b split_impulse_penetration_threshold:d"},
        {"contact.ode", "soft_cfm:d soft_erp:d kp:d kd:d max_vel:d min_depth:d"},
        {"convex_decomposition", "max_convex_hulls:d voxel_resolution:d"},
        {"custom_function", "c1:d c2:d c3:d f:d"},
        {"cylinder", "radius:d length:d"},
        {"dart", "bone_attachment:d stiffness:d damping:d flesh_mass_fraction:d"},
        {"depth_camera", "clip"},
        {"distortion", "k1:d k2:d k3:d p1:d p2:d center:2"},
        {"distribution", "rows:d cols:d step:3"},
        {"dynamics", "damping:d friction:d spring_reference:d spring_stiffness:d"},
        {"ellipsoid", "radii:3"},
        {"fluid_added_mass",
         "xx:d xy:d xz:d xp:d xq:d xr:d yy:d yz:d yp:d yq:d yr:d zz:d zp:d zq:d zr:d pp:d pq:d pr:d "
         "qq:d qr:d rr:d"},
        {"fog", "color:c start:d(0.0,) end:d(0.0,) density:d(0.0,)"},
        {"force", "x y z"},
        {"force_torque", "force torque"},
        {"frame", "@name! pose:p"},
        {"friction", "torsional ode=friction.ode bullet"},
        {"friction.ode", "mu:d(0.0,) mu2:d(0.0,) fdir1:3 slip1:d slip2:d"},
        {"geometry", "box capsule cone cylinder ellipsoid heightmap image mesh plane polyline sphere"},
        {"gps", "position_sensing velocity_sensing"},
        {"grasp_check", "detach_steps:d attach_steps:d min_contact_count:d"},
        {"gripper", "@name! grasp_check"},
        {"gui", "@fullscreen:b plugin camera=gui.camera"},
        {"gui.camera", "@name! track_visual pose:p"},
        {"heightmap", "size:3 pos:3 texture blend use_terrain_paging:b sampling:d"},
        {"horizontal", "noise"},
        {"image", "scale:d threshold:d height:d granularity:d"},
        {"imu", "orientation_reference_frame angular_velocity linear_acceleration enable_orientation:b"},
        {"include", "@merge:b pose:p plugin static:b"},
        {"inertia", "ixx:d ixy:d ixz:d iyy:d iyz:d izz:d"},
        {"inertial", "@auto:b mass:d density:d pose:p inertia fluid_added_mass"},
        {"intrinsics", "fx:d fy:d cx:d cy:d s:d"},
        {"joint", "@name! @type! gearbox_ratio:d thread_pitch:d screw_thread_pitch:d axis axis2 "
                  "physics=joint.physics pose:p sensor"},
        {"joint.physics", "simbody ode=physics.ode provide_feedback:b"},
        {"lens", "scale_to_hfov:b custom_function cutoff_angle:d(0.0,3.141592653) env_texture_size:d(4,2048) "
                 "intrinsics projection"},
        {"lidar", "scan range noise=camera.noise visibility_mask:d"},
        {"light", "@name! @type! cast_shadows:b light_on:b visualize:b intensity:d pose:p diffuse:c "
                  "specular:c attenuation direction:3 spot"},
        {"light_map", "@uv_set:d"},
        {"limit", "lower:d upper:d effort:d velocity:d stiffness:d dissipation:d"},
        {"linear_acceleration", "x y z"},
        {"link", "@name! gravity:b enable_wind:b self_collide:b kinematic:b must_be_base_link:b "
                 "velocity_decay pose:p inertial collision visual sensor projector audio_source battery "
                 "light particle_emitter"},
        {"logical_camera", "near:d far:d aspect_ratio:d horizontal_fov:d"},
        {"magnetometer", "x y z"},
        {"material", "shader render_order:d lighting:b ambient:c diffuse:c specular:c shininess:d emissive:c "
                     "double_sided:b pbr"},
        {"mesh", "convex_decomposition submesh scale:3"},
        {"meta", "layer:d"},
        {"metal", "light_map"},
        {"mimic", "@joint! multiplier:d offset:d reference:d"},
        {"model",
         "@name! static:b self_collide:b allow_auto_disable:b frame pose:p link joint plugin gripper "
         "include model enable_wind:b"},
        {"navsat", "position_sensing velocity_sensing"},
        {"noise", "@type! mean:d stddev:d(0.0,) bias_mean:d bias_stddev:d(0.0,) dynamic_bias_stddev:d(0.0,) "
                  "dynamic_bias_correlation_time:d precision:d"},
        {"ode", "slip:d"},
        {"ode.constraints", "cfm:d erp:d contact_max_correcting_vel:d contact_surface_layer:d"},
        {"ode.limit", "cfm:d erp:d"},
        {"ode.solver",
         "min_step_size:d island_threads:d iters:d precon_iters:d sor:d thread_position_correction:b "
         "use_dynamic_moi_rescaling:b"},
        {"orientation_reference_frame", "custom_rpy:3 grav_dir_x:3"},
        {"particle_emitter",
         "@name! @type! emitting:b duration:d size:3 particle_size:3 lifetime:d rate:d(0.0,) "
         "min_velocity:d(0.0,) max_velocity:d(0.0,) scale_rate:d(0.0,) color_start:c color_end:c "
         "particle_scatter_ratio:d pose:p material"},
        {"pbr", "metal specular"},
        {"physics", "@default:b @type! max_step_size:d real_time_factor:d real_time_update_rate:d "
                    "max_contacts:d simbody=physics.simbody bullet=physics.bullet ode=physics.ode2"},
        {"physics.bullet", "solver constraints"},
        {"physics.ode",
         "cfm_damping:b implicit_spring_damper:b fudge_factor:d cfm:d erp:d bounce:d max_force:d "
         "velocity:d limit=ode.limit suspension"},
        {"physics.ode2", "solver=ode.solver constraints=ode.constraints"},
        {"physics.simbody", "min_step_size:d accuracy:d max_transient_velocity:d contact=simbody.contact"},
        {"plane", "normal:3 size:2"},
        {"plugin", "@filename!"},
        {"polyline", "point:2 height:d"},
        {"population", "@name! box cylinder model_count:d distribution pose:p model"},
        {"position_sensing", "horizontal vertical"},
        {"pressure", "noise"},
        {"projection", "p_fx:d p_fy:d p_cx:d p_cy:d tx:d ty:d"},
        {"projector", "@name! fov:d near_clip:d far_clip:d visibility_flags:d pose:p plugin"},
        {"range", "min:d max:d resolution:d"},
        {"ray", "scan range noise=camera.noise visibility_mask:d"},
        {"road", "@name! width:d point:3 material"},
        {"save", "@enabled:b!"},
        {"scan", "horizontal=scan.horizontal vertical=scan.vertical"},
        {"scan.horizontal", "samples:d resolution:d min_angle:d max_angle:d"},
        {"scan.vertical", "samples:d resolution:d min_angle:d max_angle:d"},
        {"scene", "ambient:c background:c sky shadows:b fog grid:b origin_visual:b"},
        {"script", "loop:b delay_start:d auto_start:b trajectory"},
        {"sdf", "@version! world model actor light"},
        {"sensor", "@name! @type! always_on:b update_rate:d visualize:b enable_metrics:b pose:p plugin "
                   "air_pressure air_speed altimeter camera force_torque gps imu lidar logical_camera "
                   "magnetometer navsat ray sonar transceiver"},
        {"shader", "@type!"},
        {"simbody", "must_be_loop_joint:b"},
        {"simbody.contact",
         "stiffness:d dissipation:d plastic_coef_restitution:d plastic_impact_velocity:d "
         "static_friction:d dynamic_friction:d viscous_friction:d override_impact_capture_velocity:d "
         "override_stiction_transition_velocity:d"},
        {"skin", "scale:d"},
        {"sky", "time:d sunrise:d sunset:d clouds"},
        {"soft_contact", "dart"},
        {"solver", "min_step_size:d iters:d sor:d"},
        {"sonar", "min:d max:d radius:d"},
        {"specular", "light_map"},
        {"sphere", "radius:d"},
        {"spherical_coordinates",
         "latitude_deg:d longitude_deg:d elevation:d surface_axis_equatorial:d surface_axis_polar:d "
         "heading_deg:d"},
        {"spot", "inner_angle:d outer_angle:d falloff:d"},
        {"submesh", "center:b"},
        {"surface", "bounce friction contact=surface.contact soft_contact"},
        {"surface.contact", "collide_without_contact:b collide_without_contact_bitmask:d collide_bitmask:d "
                            "category_bitmask:d poissons_ratio:d elastic_modulus:d ode=contact.ode "
                            "bullet=contact.bullet"},
        {"suspension", "cfm:d erp:d"},
        {"texture", "size:d"},
        {"torque", "x y z"},
        {"torsional",
         "coefficient:d(0.0,) use_patch_radius:b patch_radius:d(0.0,) surface_radius:d(0.0,) ode"},
        {"track_visual", "min_dist:d max_dist:d static:b use_model_frame:b xyz:3 inherit_yaw:b"},
        {"trajectory", "@id:d! @type! @tension:d(0.0,1.0) waypoint"},
        {"transceiver", "frequency:d min_frequency:d max_frequency:d gain:d power:d sensitivity:d"},
        {"velocity_decay", "linear:d angular:d"},
        {"velocity_sensing", "horizontal vertical"},
        {"vertical", "noise"},
        {"vertical_position", "noise"},
        {"vertical_velocity", "noise"},
        {"visual",
         "@name! cast_shadows:b laser_retro:d transparency:d visibility_flags:d meta pose:p material "
         "geometry plugin"},
        {"waypoint", "time:d pose:p"},
        {"wind", "linear_velocity:3"},
        {"world", "@name! wind include=world.include gravity:3 magnetic_field:3 atmosphere gui physics scene "
                  "light frame joint model actor plugin road spherical_coordinates population"},
        {"world.include", "@merge:b static:b pose:p plugin"},
        {"x", "noise"},
        {"y", "noise"},
        {"z", "noise"},
    };
    return table;
}

SchemaEntry schemaEntryOf(std::string_view word) {
    const auto after = [&](char mark, std::string_view ends) {
        const std::string_view rest = word.substr(std::min(word.find(mark), word.size() - 1) + 1);
        return rest.substr(0, rest.find_first_of(ends));
    };
    const std::string name(word.substr(0, word.find_first_of(":=!")));
    return {name,
            static_cast<SchemaEntry::Type>(after(':', "").empty() ? 's' : after(':', "").front()),
            parseNumber(after('(', ",")).value_or(-HUGE_VAL),
            parseNumber(after(',', ")")).value_or(HUGE_VAL),
            word.ends_with('!'),
            after('=', "!").empty() ? name : std::string(after('=', "!"))};
}

} // namespace

const std::vector<SchemaEntry>& schemaOf(const std::string& definition) {
    static const auto schema = [] {
        std::map<std::string, std::vector<SchemaEntry>> all{{"", {}}};
        for (const auto& [name, words] : schemaTable())
            std::ranges::transform(splitWords(words), std::back_inserter(all[std::string(name)]),
                                   schemaEntryOf);
        return all;
    }();
    return schema.at(schema.contains(definition) ? definition : "");
}

} // namespace rigsight
