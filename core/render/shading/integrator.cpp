#include "core/render/shading/integrator.h"

#include "core/base/diagnostic.h"
#include "core/base/text.h"

namespace rigsight {

// Each integrator is defined in its own file.
// NOLINTNEXTLINE(readability-redundant-declaration): clang-tidy reads several files as one
std::unique_ptr<Integrator> makeDirectLighting(const Scene& scene, const View& view,
                                               const ShadingOptions& options);

std::unique_ptr<Integrator> makeIntegrator(const Scene& scene, const View& view,
                                           const ShadingOptions& options) {
    for (const auto& [name, make] : {std::pair{"direct", &makeDirectLighting}})
        if (options.integrator == name)
            return make(scene, view, options);
    throw Failure({}, "value-invalid", "there is no integrator named " + inQuotes(options.integrator));
}

} // namespace rigsight
