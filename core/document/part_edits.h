#pragma once

// Edits that add, remove and rename whole sensors and models. Each throws Failure when it cannot be done.

#include "core/document/document.h"
#include "core/document/edit_consent.h"
#include "core/world/entity.h"
#include "core/world/target.h"

namespace rigsight {

class Draft;

/// Of any tag but `<plugin>`: in SDF, siblings share one set of names.
const Element* childNamed(const Element& parent, const std::string& name);

/// `wanted`, or that with a number after it where a sensor or model of the world has the name already.
std::string freeName(const World& world, Entity::Kind kind, const std::string& wanted);

/// With the plugin and frame that the target needs, by default the files' own. A URDF gets it in a `<gazebo>`
/// block at the end of the opened file.
Edit addSensor(const Document& document, const Entity& link, const std::string& name, const std::string& type,
               EditConsent consent = {}, const Target* target = nullptr);
Edit removeEntity(const Document& document, const Entity& entity, EditConsent consent = {});
Edit renameEntity(const Document& document, const Entity& entity, const std::string& name,
                  EditConsent consent = {});
/// Beside the original. A sensor's copy gets topics of its own.
Edit duplicateEntity(const Document& document, const Entity& entity, const std::string& name,
                     EditConsent consent = {});

// As steps of a larger edit.
void addToLink(Draft& draft, const Entity& link, const Element& part);
void removeSensor(Draft& draft, const Entity& sensor);

} // namespace rigsight
