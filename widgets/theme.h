#pragma once

#include "core/base/diagnostic.h"

#include <QColor>
#include <QIcon>

namespace rigsight::theme {

// The style sheet in resources/ names these colours as @canvas and so on.
constexpr QColor canvas{0x14, 0x16, 0x1A};
constexpr QColor panel{0x20, 0x23, 0x29};
constexpr QColor raised{0x2C, 0x30, 0x38};
constexpr QColor line{0x3A, 0x3F, 0x49};
constexpr QColor text{0xE4, 0xE7, 0xEC};
constexpr QColor muted{0x94, 0x9C, 0xAA};
constexpr QColor accent{0xFF, 0x94, 0x33};
constexpr QColor error{0xFF, 0x74, 0x70};

/// Sets the application's style, palette and icon.
void apply();

/// A file of resources/icons, without its ending.
QIcon icon(const QString& name);
QIcon icon(Severity severity);

} // namespace rigsight::theme
