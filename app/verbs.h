#pragma once

// The factory functions of all verbs. Each is defined in its own file in verbs/.

#include "app/verb.h"

#include <memory>

namespace rigsight {

std::unique_ptr<Verb> windowVerb(); ///< Runs when no verb is named.
std::unique_ptr<Verb> infoVerb();
std::unique_ptr<Verb> expandVerb();
std::unique_ptr<Verb> setVerb();
std::unique_ptr<Verb> addVerb();
std::unique_ptr<Verb> presetsVerb();
std::unique_ptr<Verb> removeVerb();
std::unique_ptr<Verb> renameVerb();
std::unique_ptr<Verb> duplicateVerb();
std::unique_ptr<Verb> labelVerb();
std::unique_ptr<Verb> heatVerb();
std::unique_ptr<Verb> moveVerb();
std::unique_ptr<Verb> keyframeVerb();
std::unique_ptr<Verb> fetchVerb();
std::unique_ptr<Verb> renderVerb();
std::unique_ptr<Verb> checkVerb();
std::unique_ptr<Verb> migrateVerb();
std::unique_ptr<Verb> exportVerb();
std::unique_ptr<Verb> recordVerb();
std::unique_ptr<Verb> newVerb();
std::unique_ptr<Verb> mergeVerb();
std::unique_ptr<Verb> playVerb();
std::unique_ptr<Verb> markerVerb();
std::unique_ptr<Verb> detectVerb();
std::unique_ptr<Verb> calibrateVerb();
std::unique_ptr<Verb> coverageVerb();
std::unique_ptr<Verb> roadVerb();
std::unique_ptr<Verb> publishVerb();
std::unique_ptr<Verb> benchVerb();

} // namespace rigsight
