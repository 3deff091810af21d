#include "core/perception/blocking.h"

#include "core/base/dice.h"
#include "core/base/parallel.h"
#include "core/render/hit_buffer.h"

#include "core/render/scene.h"

namespace rigsight {
namespace {

struct Travel {
    const Joint* joint;
    std::string id;
    double lower, upper;
};

std::vector<Travel> travelsOf(const World& world, int model) {
    std::vector<Travel> travels;
    for (const Joint& joint : world.joints) {
        if (!joint.moves() || joint.leader != none || world.outermost(joint.model) != model)
            continue;
        if (const double span = joint.upper - joint.lower;
            joint.type != Joint::Type::Prismatic && !(span < 2 * pi))
            travels.push_back({&joint, joint.id, -pi, pi});
        else if (span > 0 && span < 100)
            travels.push_back({&joint, joint.id, joint.lower, joint.upper});
    }
    return travels;
}

class WorstSearch {
public:
    WorstSearch(const std::shared_ptr<const World>& robot, const Assets& assets, const Outlook& outlook,
                Overrides start)
        : robot_(robot),
          assets_(assets),
          outlook_(outlook),
          worst_(std::move(start)),
          share_(shareAt(worst_)) {}

    const Overrides& worst() const { return worst_; }

    /// Keeps the worst of so many changes to the worst so far.
    void tryAll(size_t count, const std::function<void(size_t, Overrides&)>& change,
                bool takesEqual = false) {
        std::vector<std::pair<double, Overrides>> trials(count, {0, worst_});
        parallelFor(count, [&](size_t i) {
            change(i, trials[i].second);
            trials[i].first = shareAt(trials[i].second);
        });
        for (const auto& [share, pose] : trials)
            if (share > share_ || (takesEqual && share == share_)) {
                share_ = share;
                worst_ = pose;
            }
    }

private:
    double shareAt(const Overrides& pose) const {
        return blockingOf(Scene(robot_, place(*robot_, pose), assets_), outlook_, 48).share;
    }

    const std::shared_ptr<const World>& robot_;
    const Assets& assets_;
    const Outlook& outlook_;
    Overrides worst_;
    double share_;
};

} // namespace

std::shared_ptr<const World> robotAlone(const World& world, int model) {
    const auto alone = std::make_shared<World>(world);
    for (Link& link : alone->links)
        if (alone->outermost(link.model) != model) {
            link.visuals.clear();
            link.collisions.clear();
        }
    return alone;
}

Blocking blockingOf(const Scene& robot, const Outlook& outlook, int raysAcross, double reach) {
    const std::vector<Vec3f> rays = outlook.sampleRays(raysAcross, raysAcross * 3 / 4);
    if (rays.empty() || outlook.near() >= reach)
        return {};
    const HitBuffer hits = outlook.trace(robot, rays, reach);
    const Scene& seen = outlook.sensor().seesCollisions() ? robot.collisions() : robot;
    const std::vector<int> near = outlook.nearObstacles(robot, rays, std::isinf(reach));
    std::map<int, double> shares;
    for (size_t i = 0; i < rays.size(); ++i)
        if (near[i] != none || hits.instance[i] != noInstance)
            shares[near[i] != none ? near[i] : seen.instances()[hits.instance[i]].link] += 1;
    Blocking blocking{0, {shares.begin(), shares.end()}};
    for (auto& [link, share] : blocking.byLink) {
        blocking.share += share;
        share /= static_cast<double>(rays.size());
    }
    blocking.share /= static_cast<double>(rays.size());
    std::ranges::stable_sort(blocking.byLink, std::greater(), &std::pair<int, double>::second);
    return blocking;
}

Overrides worstPoseFor(const std::shared_ptr<const World>& robot, const Assets& assets,
                       const Outlook& outlook, const Overrides& start) {
    constexpr int steps = 16;
    const std::vector<Travel> travels =
        travelsOf(*robot, robot->outermost(robot->links[outlook.sensor().link].model));
    WorstSearch search(robot, assets, outlook, start);
    const auto sweepEach = [&] {
        for (const Travel& travel : travels)
            search.tryAll(steps + 1, [&](size_t step, Overrides& pose) {
                pose.jointPositions[travel.id] =
                    std::lerp(travel.lower, travel.upper, static_cast<double>(step) / steps);
            });
    };
    sweepEach();
    if (travels.size() > 1) {
        search.tryAll(std::min<size_t>(travels.size() * 60, 400), [&](size_t trial, Overrides& pose) {
            Dice dice(mixKey(0, trial));
            for (const Travel& travel : travels)
                pose.jointPositions[travel.id] = dice.between(travel.lower, travel.upper);
        });
        sweepEach();
    }
    for (int halvings = 1; halvings <= 4; ++halvings)
        for (const Travel& travel : travels)
            search.tryAll(2, [&](size_t way, Overrides& pose) {
                const double step = (travel.upper - travel.lower) / (steps << halvings) * (way == 0 ? -1 : 1);
                pose.jointPositions[travel.id] = std::clamp(
                    jointPositionOf(*robot, *travel.joint, pose) + step, travel.lower, travel.upper);
            });
    for (const Travel& travel : travels)
        search.tryAll(
            1,
            [&](size_t, Overrides& pose) {
                pose.jointPositions.erase(travel.id);
                pose.jointPositions.insert(start.jointPositions.begin(), start.jointPositions.end());
            },
            true);
    return search.worst();
}

} // namespace rigsight
