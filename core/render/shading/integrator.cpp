#include "core/render/shading/integrator.h"

#include "core/base/diagnostic.h"
#include "core/base/text.h"
#include "core/render/shading/direct_lighting.h"

namespace rigsight {
namespace {

template <typename Type>
std::unique_ptr<Integrator> construct(const Scene& scene, const View& view, const ShadingOptions& options) {
    return std::make_unique<Type>(scene, view, options);
}

} // namespace

std::unique_ptr<Integrator> makeIntegrator(const Scene& scene, const View& view,
                                           const ShadingOptions& options) {
    for (const auto& [name, make] : {std::pair{"direct", &construct<DirectLighting>}})
        if (options.integrator == name)
            return make(scene, view, options);
    throw Failure({}, "value-invalid", "there is no integrator named " + inQuotes(options.integrator));
}

} // namespace rigsight
