#pragma once

// Edits of a file that is read through a conversion to SDF, which must be made in the file's own terms.

#include "core/edits/sensors/sensor_edits.h"
#include "core/model/entity.h"

namespace rigsight {

class Draft;

/// To make a converted format editable, define one of these and list it in `format_editor.cpp`. Each function
/// takes steps on the draft, and throws Failure when the format has no place for the change.
struct FormatEditor {
    /// Whether the entity is written in a file of the format.
    bool (*owns)(const World& world, const Entity& entity);
    /// Whether the file can hold that key of the sensor's table.
    bool (*hasPlaceFor)(const World& world, const Sensor& sensor, const std::string& key);
    /// Whether a pasted element is one of the format's own, and the world has such a file.
    bool (*acceptsPasted)(const World& world, const Element& part);

    void (*assign)(Draft& draft, const Entity& sensor, const std::vector<Assignment>& assignments);
    void (*addSensor)(Draft& draft, const Entity& link, const std::string& name, const std::string& type);
    void (*paste)(Draft& draft, const std::optional<Entity>& model, const Element& part);
    void (*remount)(Draft& draft, const Entity& sensor, const std::string& linkName);
    void (*place)(Draft& draft, const Entity& model, const Pose& worldFromModel);
    void (*remove)(Draft& draft, const Entity& entity);
    void (*rename)(Draft& draft, const Entity& entity, const std::string& name);
    void (*duplicate)(Draft& draft, const Entity& entity, const std::string& name);
};

/// These return null for what is written in SDF or URDF.
const FormatEditor* formatEditorFor(const World& world, const Entity& entity);
const FormatEditor* formatEditorForPasted(const World& world, const Element& part);

/// Whether the sensor's file can hold that key of its table. SDF and URDF hold every key.
bool hasPlaceFor(const World& world, const Sensor& sensor, const std::string& key);

} // namespace rigsight
