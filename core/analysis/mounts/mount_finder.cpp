#include "core/analysis/mounts/mount_finder.h"

#include "core/analysis/mounts/refinement.h"
#include "core/base/text.h"
#include "core/base/threads/parallel.h"
#include "core/base/units.h"
#include "core/edits/devices/preset_edits.h"
#include "core/edits/scene/part_names.h"
#include "core/model/world.h"
#include "core/render/scene.h"

namespace rigsight {
namespace {

/// Thrown when the progress callback asks to stop.
struct SearchStopped {};

/// Whether each candidate of `one` has a like one in `other`, so that the two are variants of one idea.
bool areAlike(const CandidateLayout& one, const CandidateLayout& other) {
    return std::ranges::all_of(one, [&](const MountCandidate& own) {
        return std::ranges::any_of(other, [&a = own.choice](const MountCandidate& each) {
            const MountChoice& b = each.choice;
            return a.preset == b.preset && (a.site.point - b.site.point).norm() < 0.15 &&
                   std::abs(std::remainder(a.yaw - b.yaw, 2 * pi)) < 20 * degree;
        });
    });
}

/// The search draws random candidates, chooses among them on a coarse survey, draws more near the chosen ones
/// and aimed at their gaps, and refines the best layouts on a finer survey. Its effort is counted and not
/// timed, so that it repeats.
class MountFinder {
public:
    MountFinder(const Document& document, const MountRequest& request, const MountProgress& progress)
        : request_(request),
          progress_(progress),
          full_(document.world(), document.assets(), request.requirement, request.overrides),
          coarse_(full_.resampled(full_.stateCount() > 1 ? 250 : 900, 12)),
          fine_(full_.resampled(full_.stateCount() > 1 ? 500 : 2500, 24)),
          surfaces_(full_, request.links, request.patches),
          maker_(full_, surfaces_, request.presets),
          existing_(request.countsExisting ? full_.devices() : std::vector<SurveyedDevice>()),
          isThorough_(request.count > 0) {
        for (const SurveyedDevice& device : existing_)
            existingPlaces_.push_back(full_.detectedInParallelBy(device.observers));
    }

    std::vector<MountLayout> run() try {
        if (request_.count == 0 && layoutOf({}).verdict.passes())
            return {layoutOf({})};
        constexpr size_t rounds = 4;
        for (size_t round = 0; round < rounds; ++round) {
            report("Trying mounts", 0.3 * static_cast<double>(round) / rounds);
            addCandidates(scaled(600), [&](Rng& rng) { return randomChoice(rng, {}); });
        }
        if (request_.count > 0)
            refine(choose(request_.count));
        else
            findFewest();
        if (best_.empty())
            throw Failure(request_.requirement.where, "edit-ineffective",
                          "there is no room for so many devices on the allowed surfaces, where they would "
                          "see the region");
        return best_;
    } catch (const SearchStopped&) {
        return passing_.empty() ? best_ : passing_;
    }

private:
    using Form = MountChoice::Form;
    static constexpr double closeMiss = 0.01; ///< A shortfall in coverage that more effort may make up.

    size_t scaled(double count) const {
        return static_cast<size_t>(count * (full_.stateCount() > 1 ? 0.6 : 2) *
                                   (isThorough_ && request_.count < 7 ? 1 : 0.5));
    }

    void report(const std::string& stage, double done) const {
        throwIfCancelled();
        if (progress_ && !progress_(stage, done, best_))
            throw SearchStopped();
    }

    CoverTally existingIn(const Survey& survey) const {
        CoverTally tally(survey);
        for (const SurveyedDevice& device : existing_)
            tally.add(std::array{survey.detectedInParallelBy(device.observers)});
        return tally;
    }

    /// Aims at one of the coarse survey's places `gaps`, or at any place if there are none.
    std::optional<MountChoice> randomChoice(Rng& rng, const std::vector<size_t>& gaps) const {
        const std::vector<Pose>& places = coarse_.grid()->places;
        const size_t place = gaps.empty() ? rng.below(places.size()) : gaps[rng.below(gaps.size())];
        const size_t preset = rng.below(request_.presets.size());
        const Form paired = rng.chance(0.7) ? Form::Pair : Form::Centred;
        return maker_.randomChoice(preset, request_.isSymmetric ? paired : Form::Free,
                                   places[place].translation(), rng);
    }

    void addCandidates(size_t count, const std::function<std::optional<MountChoice>(Rng&)>& draw) {
        constexpr int attempts = 12;
        std::vector<std::optional<MountCandidate>> drawn(count);
        const uint64_t key = nextKey();
        parallelFor(count, [&](size_t i) {
            Rng rng(mixKey(key, i));
            for (int attempt = 0; attempt < attempts && !drawn[i]; ++attempt)
                if (const auto choice = draw(rng))
                    drawn[i] = maker_.candidateFor(*choice);
            if (drawn[i])
                measureCandidate(coarse_, *drawn[i]);
        });
        for (std::optional<MountCandidate>& candidate : drawn)
            if (candidate &&
                std::ranges::any_of(candidate->detected[0], [](uint64_t word) { return word != 0; }))
                pool_.push_back(std::move(*candidate));
    }

    uint64_t nextKey() { return mixKey(request_.seed, ++keys_); }

    /// Returns the ways to divide `count` devices into slots. A symmetric layout may have up to three on its
    /// centre line.
    std::vector<std::vector<LayoutSlot>> slotPlansFor(size_t count) const {
        std::vector<std::optional<size_t>> presets(count);
        for (size_t i = 0;
             i < request_.presets.size() && request_.presets.size() <= count && request_.count > 0; ++i)
            presets[i] = std::ranges::find(request_.presets, request_.presets[i].name, &Preset::name) -
                         request_.presets.begin();
        std::vector<std::vector<LayoutSlot>> plans(1);
        std::ranges::stable_sort(presets, std::greater());
        for (size_t i = 0; i < count; ++i) {
            const bool isPair =
                request_.isSymmetric && i + 1 < count && (presets[i + 1] == presets[i] || !presets[i + 1]);
            const Form single = request_.isSymmetric ? Form::Centred : Form::Free;
            plans[0].push_back({isPair ? Form::Pair : single, presets[i]});
            i += isPair ? 1 : 0;
        }
        if (const auto pair = std::ranges::find(plans[0], Form::Pair, &LayoutSlot::form);
            pair != plans[0].end()) {
            std::vector<LayoutSlot> split = plans[0];
            split[pair - plans[0].begin()].form = Form::Centred;
            split.push_back({Form::Centred, pair->preset});
            plans.push_back(std::move(split));
        }
        return plans;
    }

    /// Returns the best layouts of the pool's candidates.
    std::vector<CandidateLayout> chooseFromPool(size_t count, const CoverTally& existing) {
        std::vector<CoverChoice> choices;
        for (const std::vector<LayoutSlot>& slots : slotPlansFor(count))
            std::ranges::copy(
                chooseCover(pool_, slots, existing, maker_, nextKey(), std::max<size_t>(4, scaled(8))),
                std::back_inserter(choices));
        std::ranges::stable_sort(choices, std::greater(), &CoverChoice::score);
        std::vector<CandidateLayout> layouts;
        for (const CoverChoice& choice : choices) {
            CandidateLayout layout(choice.candidates.size());
            std::ranges::transform(choice.candidates, layout.begin(),
                                   [&](size_t candidate) { return pool_[candidate]; });
            if (layouts.size() < 4 && std::ranges::none_of(layouts, [&](const CandidateLayout& known) {
                    return areAlike(layout, known);
                }))
                layouts.push_back(std::move(layout));
        }
        return layouts;
    }

    void addCandidatesNear(const std::vector<CandidateLayout>& layouts, CoverTally tally, size_t count) {
        for (const MountCandidate& candidate : layouts[0])
            tally.add(candidate.detected);
        std::vector<size_t> gaps;
        for (size_t place = 0; place < coarse_.grid()->places.size(); ++place)
            if (!tally.isCovered(place))
                gaps.push_back(place);
        addCandidates(count, [&](Rng& rng) {
            if (rng.chance(0.25))
                return randomChoice(rng, gaps);
            const CandidateLayout& layout = layouts[rng.below(layouts.size())];
            const MountChoice& choice = layout[rng.below(layout.size())].choice;
            const double reach = rng.between(0.1, 1);
            const double slide = rng.chance(0.3) ? 0 : reach * reach * std::max(0.15, longestSlide_);
            return maker_.shifted(choice,
                                  std::array{rng.between(-slide, slide), rng.between(-slide, slide),
                                             rng.between(-0.3, 0.3) * reach, rng.between(-0.6, 0.6) * reach});
        });
    }

    std::vector<CandidateLayout> choose(size_t count) {
        Bounds sites;
        for (const MountCandidate& candidate : pool_)
            sites.extend(candidate.choice.site.point);
        longestSlide_ = sites.isEmpty() ? 0 : sites.sizes().maxCoeff() / 4;
        const CoverTally existing = existingIn(coarse_);
        const int rounds = isThorough_ ? 3 : 1;
        std::vector<CandidateLayout> layouts = chooseFromPool(count, existing);
        for (int round = 0; round < rounds && !layouts.empty(); ++round) {
            if (round == 0 && best_.empty())
                keep(layouts);
            report("Choosing " + counted(count, "mount"), 0.3 + 0.3 * round / rounds);
            addCandidatesNear(layouts, existing, scaled(450));
            std::vector<CandidateLayout> next = chooseFromPool(count, existing);
            for (const CandidateLayout& earlier :
                 layouts) // which may have been luckier, or be the only other idea
                if (next.size() < 5 && std::ranges::none_of(next, [&](const CandidateLayout& known) {
                        return areAlike(earlier, known);
                    }))
                    next.push_back(earlier);
            layouts = std::move(next);
        }
        return layouts;
    }

    void refineIn(const Survey& survey, std::span<CandidateLayout> layouts, double step, double done) {
        const CoverTally existing = existingIn(survey);
        parallelFor(layouts.size(), [&](size_t i) {
            for (MountCandidate& candidate : layouts[i])
                measureCandidate(survey, candidate, layouts[i]);
        });
        const size_t most = std::ranges::max(layouts, {}, &CandidateLayout::size).size();
        const auto evaluations =
            static_cast<int>(scaled(std::clamp(320.0 / static_cast<double>(most), 40.0, 80.0)));
        for (size_t index = 0; index < most; ++index) {
            report("Refining the angles",
                   done + 0.12 * static_cast<double>(index) / static_cast<double>(most));
            parallelFor(layouts.size(), [&](size_t i) {
                if (index < layouts[i].size())
                    refineCandidate(survey, maker_, existing, layouts[i], index, evaluations, step);
            });
        }
    }

    std::vector<CandidateLayout> refine(std::vector<CandidateLayout> layouts) {
        if (layouts.empty())
            return {};
        refineIn(fine_, layouts, 1, 0.6);
        keep(layouts);
        layouts.resize(std::min<size_t>(layouts.size(), 3));
        const std::span leaders(layouts.begin(), std::min<size_t>(layouts.size(), 2));
        if (isThorough_)
            refineIn(fine_, leaders, -0.6, 0.73);
        keep(layouts);
        // The last gaps fall between the places of the finer survey. A layout that nearly passes gets more
        // tries.
        constexpr double nearMiss = 0.003;
        const double worthOneTry = isThorough_ ? 1 : closeMiss;
        for (int tries = 0; const double step : {0.3, -0.5, 0.8}) {
            const double missing = request_.requirement.covered - best_[0].verdict.covered;
            const bool isWorthIt =
                tries++ == 0 ? missing < worthOneTry : isThorough_ && missing > 0 && missing < nearMiss;
            if (!isWorthIt || best_[0].verdict.covered == 1 || full_.stateCount() > 1)
                break;
            refineIn(full_, leaders, step, 0.86);
            keep(layouts);
        }
        return layouts;
    }

    /// The search for the fewest is hasty, so up to two counts that nearly passed get a thorough one.
    void tryFewer(size_t count, size_t leastClose) {
        isThorough_ = true;
        do {
            passing_ = best_;
            --count;
        } while (count >= leastClose && !refine(choose(count)).empty() && best_[0].verdict.passes());
        best_ = passing_;
    }

    void findFewest() {
        constexpr double refinable = 0.05; // the most that refinement is expected to gain
        constexpr double worthADevice = 0.002;
        std::vector<MountLayout> fallback;
        std::vector<CandidateLayout> unrefined;
        double reached = -1;
        size_t leastClose = mostMountedDevices;
        for (size_t count = 1, idle = 0; count <= mostMountedDevices && idle < 2; ++count) {
            std::vector<CandidateLayout> layouts = choose(count);
            if (layouts.empty()) {
                ++idle;
                continue;
            }
            keep(layouts);
            const bool isClose = best_[0].verdict.covered > request_.requirement.covered - refinable;
            if (isClose)
                layouts = refine(
                    {layouts.begin(), layouts.begin() + std::min<std::ptrdiff_t>(std::ssize(layouts), 2)});
            for (MountCandidate candidate :
                 isClose ? layouts[0] : CandidateLayout()) { // for the next count to build on
                measureCandidate(coarse_, candidate);
                pool_.push_back(std::move(candidate));
            }
            if (best_[0].verdict.covered > request_.requirement.covered - closeMiss)
                leastClose = std::min(leastClose, count);
            if (best_[0].verdict.passes()) {
                tryFewer(count, std::max(leastClose + 2, count) - 2);
                return;
            }
            if (best_[0].verdict.covered > reached + (isClose ? 0 : worthADevice) ||
                std::cmp_less_equal(count, request_.requirement.devices)) {
                reached = best_[0].verdict.covered;
                fallback = best_;
                unrefined = isClose ? std::vector<CandidateLayout>() : layouts;
                idle = 0;
            } else {
                ++idle;
            }
        }
        best_ = fallback;
        refine(unrefined);
    }

    MountLayout layoutOf(CandidateLayout candidates) const {
        MountLayout layout;
        std::vector<SurveyedDevice> devices = existing_;
        std::vector<PlaceBits> detected = existingPlaces_;
        for (MountCandidate& candidate : candidates) {
            measureCandidate(full_, candidate, candidates);
            detected.insert(detected.end(), candidate.detected.begin(), candidate.detected.end());
            for (const auto& [preset, linkFromDevice, body, observers] : candidate.devices) {
                layout.devices.push_back(
                    {request_.presets[preset],
                     full_.world()->links[body.link].id,
                     linkFromDevice,
                     {full_.scene().placement().worldFromLink[body.link] * body.box.pose, body.box.half}});
                devices.push_back({.name = request_.presets[preset].title, .observers = observers});
            }
        }
        layout.verdict = coverageResultOf(full_, devices, detected);
        return layout;
    }

    /// Makes these the best layouts, and sorts them by their coverage.
    void keep(std::vector<CandidateLayout>& layouts) {
        std::vector<std::pair<MountLayout, CandidateLayout>> judged(layouts.size());
        parallelFor(layouts.size(), [&](size_t i) { judged[i] = {layoutOf(layouts[i]), layouts[i]}; });
        std::ranges::stable_sort(judged, std::greater(),
                                 [](const auto& each) { return each.first.verdict.covered; });
        best_.clear();
        for (size_t i = 0; i < judged.size(); ++i) {
            layouts[i] = std::move(judged[i].second);
            if (i < 3 && (i == 0 || judged[i].first.verdict.counts != best_.back().verdict.counts))
                best_.push_back(std::move(judged[i].first));
        }
    }

    const MountRequest& request_;
    const MountProgress& progress_;
    Survey full_, coarse_, fine_;
    MountSurfaces surfaces_;
    CandidateMaker maker_;
    std::vector<SurveyedDevice> existing_;
    std::vector<PlaceBits> existingPlaces_; ///< In the full survey.
    bool isThorough_; ///< Whether one count gets the full effort, and is not one of many that are tried.
    double longestSlide_ = 0; ///< In metres: a quarter of the extent of the allowed surfaces.
    uint64_t keys_ = 0;
    std::vector<MountCandidate> pool_;
    std::vector<MountLayout> best_, passing_;
};

/// Returns a copy of the document with the layout's devices. It is never saved, so every kind of edit is
/// allowed.
Document withLayout(Document document, const MountLayout& layout) {
    document.apply(
        applyLayout(document, layout, {.shared = true, .replaceExpression = true, .useCopy = true}));
    return document;
}

/// Real bodies take places out of the region and can widen the robot, which the search leaves out. So its
/// results are judged again as they will be once applied.
void judgeAsApplied(const Document& document, const MountRequest& request, MountLayout& layout) {
    const Document applied = withLayout(document, layout);
    std::vector<std::string> counted;
    for (const Sensor& sensor : applied.world().sensors)
        if (request.countsExisting || indexOf(document.world(), {Entity::Kind::Sensor, sensor.id}) == none)
            counted.push_back(sensor.id);
    layout.verdict = coverageResultOf(
        Survey(applied.world(), applied.assets(), request.requirement, request.overrides), counted);
}

} // namespace

std::vector<MountLayout> findMounts(const Document& document, MountRequest request,
                                    const MountProgress& progress) {
    const World& world = document.world();
    Requirement& requirement = request.requirement;
    const bool isAboutRobot = requirement.region == Requirement::Region::Around ||
                              requirement.region == Requirement::Region::Workspace;
    if (const int link =
            request.links.empty() ? none : indexOf(world, {Entity::Kind::Link, request.links[0]});
        link != none && isAboutRobot && requirement.model.empty())
        requirement.model = world.models[world.outermost(world.links[link].model)].id;
    std::vector<MountLayout> layouts = MountFinder(document, request, progress).run();
    for (MountLayout& layout : layouts)
        try {
            if (!layout.devices.empty())
                judgeAsApplied(document, request, layout);
        } catch (const Failure&) {
            continue; // a file that cannot take the devices keeps the search's own verdict
        }
    std::ranges::stable_sort(layouts, std::greater(),
                             [](const MountLayout& layout) { return layout.verdict.covered; });
    return layouts;
}

Edit applyLayout(const Document& document, const MountLayout& layout, EditConsent consent) {
    std::vector<EditMaker> steps;
    steps.reserve(layout.devices.size());
    for (const MountLayout::Device& device : layout.devices)
        steps.emplace_back([&device](const Document& now, EditConsent given) {
            return addDevice(now, {Entity::Kind::Link, device.link},
                             {.preset = device.preset,
                              .name = freeName(now.world(), Entity::Kind::Device, device.preset.deviceName),
                              .pose = device.linkFromDevice},
                             given);
        });
    Edit edit = chainEdits(document, steps, consent);
    edit.label = "Mount " + counted(steps.size(), "device");
    return edit;
}

std::vector<ReviewedLayout> layoutsForReview(const Document& document, std::span<const MountLayout> layouts) {
    std::vector<ReviewedLayout> reviewed;
    for (const MountLayout& layout : layouts)
        reviewed.push_back({"Layout " + std::to_string(reviewed.size() + 1), withLayout(document, layout)});
    reviewed.push_back({"Current layout", document});
    return reviewed;
}

} // namespace rigsight
