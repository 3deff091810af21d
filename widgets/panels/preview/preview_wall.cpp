#include "widgets/panels/preview/preview_wall.h"

#include "core/datasets/frame.h"
#include "core/edits/devices/streams.h"
#include "core/live/preview/preview.h"
#include "core/sensors/kinds.h"
#include "widgets/panels/preview/image_view.h"
#include "widgets/panels/preview/tile_grid.h"
#include <QKeyEvent>

namespace rigsight {

PreviewWall::PreviewWall(Workspace& workspace) : workspace_(workspace) {
    setObjectName("previews");
    setAccessibleName("Previews");
    setFocusPolicy(Qt::TabFocus);
    setAttribute(Qt::WA_StyledBackground);
    placeholder_->setAlignment(Qt::AlignCenter);
    (new QVBoxLayout(this))->addWidget(placeholder_);
    readout_->setParent(this);
    readout_->setAttribute(Qt::WA_TransparentForMouseEvents);
    readout_->hide();
    connect(&workspace, &Workspace::changed, this, [this] { listSensors(false); });
    connect(&workspace, &Workspace::opened, this, &PreviewWall::listSensors);
    connect(&workspace, &Workspace::selectionChanged, this, &PreviewWall::arrange);
    connect(&workspace.live(), &LiveView::previewReady, this, &PreviewWall::display);
}

void PreviewWall::setArrangement(Layout layout) {
    layout_ = layout;
    if (layout != Layout::Single)
        beforeSingle_ = layout;
    arrange();
}

void PreviewWall::listSensors(bool anotherFile) {
    const World& world = workspace_.world();
    std::vector<SensorTiles> before = std::exchange(sensors_, {});
    if (anotherFile) {
        order_.clear();
        hidden_.clear();
    }
    for (const Sensor& sensor : world.sensors) {
        const std::string& whyNot = kindOf(sensor).whyNoPreview;
        if (!canMeasure(sensor) && whyNot.empty())
            continue;
        const Device* device = world.deviceOf(sensor);
        QString caption = qt(device ? device->name : world.shortName(sensor));
        if (device && device->sensors.size() > 1)
            caption += " · " + qt(streamNameOf(*device, sensor.name));
        SensorTiles& entry = sensors_.emplace_back(SensorTiles{sensor.id, qt(world.shortName(sensor)),
                                                               device ? device->id : sensor.id, caption,
                                                               workspace_.colours().of(sensor.id)});
        if (std::ranges::count(order_, entry.group) == 0) // a new group follows the one before it in the file
            order_.insert(sensors_.size() == 1 ? order_.begin()
                                               : std::ranges::find(order_, sensors_.rbegin()[1].group) + 1,
                          entry.group);
        if (const auto old = std::ranges::find(before, sensor.id, &SensorTiles::id);
            old != before.end() && old->name == entry.name && !anotherFile)
            std::swap(entry.tiles, old->tiles);
        else
            addTile(entry);
        if (entry.tiles.size() == 1)
            entry.tiles.front()->setTitle(entry.caption, entry.colour);
        if (!whyNot.empty())
            entry.tiles.front()->setMessage("No preview: " + qt(whyNot) + ".");
    }
    for (SensorTiles& gone : before)
        removeTilesBeyond(gone, 0);
    std::erase_if(order_, [&](const std::string& group) {
        return std::ranges::count(sensors_, group, &SensorTiles::group) == 0;
    });
    placeholder_->setText(
        workspace_.world().road && std::ranges::all_of(workspace_.world().models,
                                                       [](const Model& model) { return model.tree <= 0; })
            ? "To see through a camera, put a robot on the road, in the Road panel."
            : QString("There is no sensor to preview yet. Choose Add a device, or drag one from the Library "
                      "onto the robot.") +
                  (workspace_.world().needs.arguments.empty()
                       ? ""
                       : "\nIf a xacro argument switches a sensor on, set it in the Arguments panel."));
    placeholder_->setVisible(sensors_.empty());
    arrange();
}

void PreviewWall::addTile(SensorTiles& sensor) {
    auto* tile = withName("preview " + sensor.name, sensor.tiles.emplace_back(new PreviewTile(this)));
    tile->setTitle(sensor.caption, sensor.colour);
    connect(tile, &PreviewTile::clicked, this, [this, tile] {
        setFocus(); // finishes any typing in the inspector
        if (tile->parent())
            feature(tile);
    });
    connect(tile, &PreviewTile::draggedTo, this, [this, tile](const QPoint& place) {
        for (const SensorTiles& other : sensors_)
            if (std::ranges::any_of(other.tiles, [&](const PreviewTile* each) {
                    return each->isVisible() && each->rect().contains(each->mapFromGlobal(place));
                }))
                return moveGroup(sensorOf(tile).group,
                                 std::ranges::find(order_, other.group) - order_.begin());
    });
    connect(tile, &PreviewTile::menuWanted, this,
            [this](const QPoint& place) { QMenu::exec(actions(), place, nullptr, this); });
    connect(
        tile, &PreviewTile::closed, this, [this, tile] { setPoppedOut(tile, false); }, Qt::QueuedConnection);
    connect(tile, &PreviewTile::doubleClicked, this,
            [this] { setArrangement(layout_ == Layout::Single ? beforeSingle_ : Layout::Single); });
    connect(&tile->view(), &ImageView::read, this, &PreviewWall::showReadout);
}

void PreviewWall::removeTilesBeyond(SensorTiles& sensor, size_t count) {
    for (; sensor.tiles.size() > count; sensor.tiles.pop_back()) {
        PreviewTile* tile = sensor.tiles.back();
        if (featured_ == tile)
            featured_ = nullptr;
        tile->setParent(nullptr); // it may be the sender of the signal that is running now
        tile->deleteLater();
        readout_->hide();
    }
}

void PreviewWall::display(const Preview& preview) {
    const auto sensor = std::ranges::find(sensors_, preview.sensorId, &SensorTiles::id);
    if (sensor == sensors_.end())
        return;
    while (sensor->tiles.size() < preview.panes.size())
        addTile(*sensor);
    removeTilesBeyond(*sensor, std::max<size_t>(preview.panes.size(), 1));
    const auto shared = std::make_shared<const Preview>(preview);
    for (size_t i = 0; i < sensor->tiles.size(); ++i) {
        const QString pane = preview.panes.size() > 1 ? " · " + qt(preview.panes[i].name) : "";
        sensor->tiles[i]->setTitle(sensor->caption.endsWith(pane) ? sensor->caption : sensor->caption + pane,
                                   sensor->colour);
        sensor->tiles[i]->display(shared, i);
    }
    arrange();
}

void PreviewWall::showReadout(const QString& text) {
    readout_->setText(text);
    readout_->adjustSize();
    const QPoint cursor = mapFromGlobal(QCursor::pos());
    const auto beside = [](int at, int length, int room) {
        return std::max(0, at + 16 + length <= room ? at + 16 : at - 12 - length);
    };
    readout_->move(beside(cursor.x(), readout_->width(), width()),
                   beside(cursor.y(), readout_->height(), height()));
    readout_->setVisible(!text.isEmpty());
    readout_->raise();
}

const PreviewWall::SensorTiles& PreviewWall::sensorOf(const PreviewTile* tile) const {
    return *std::ranges::find_if(
        sensors_, [&](const SensorTiles& sensor) { return std::ranges::count(sensor.tiles, tile) > 0; });
}

TileGroups PreviewWall::groups() const {
    TileGroups groups;
    for (const std::string& group : order_) {
        std::vector<PreviewTile*> tiles;
        for (const SensorTiles& sensor : sensors_)
            if (sensor.group == group && !hidden_.contains(sensor.id))
                std::ranges::copy_if(sensor.tiles, std::back_inserter(tiles),
                                     [](const PreviewTile* tile) { return !tile->isWindow(); });
        if (!tiles.empty())
            groups.push_back(tiles);
    }
    return groups;
}

void PreviewWall::feature(PreviewTile* tile) {
    featured_ = tile;
    workspace_.selectStream(sensorOf(tile).id);
    arrange();
}

void PreviewWall::keyPressEvent(QKeyEvent* event) {
    std::vector<PreviewTile*> tiles;
    for (const auto& group : groups())
        tiles.insert(tiles.end(), group.begin(), group.end());
    if (tiles.empty() || (event->key() != Qt::Key_Left && event->key() != Qt::Key_Right))
        return QWidget::keyPressEvent(event);
    const size_t step = event->key() == Qt::Key_Right ? 1 : tiles.size() - 1;
    feature(tiles[(std::ranges::find(tiles, featured_) - tiles.begin() + step) % tiles.size()]);
}

void PreviewWall::hideFeatured(bool wholeDevice) {
    for (const SensorTiles& sensor : featured_ ? std::span(sensors_) : std::span<SensorTiles>())
        if (const SensorTiles& own = sensorOf(featured_);
            &sensor == &own || (wholeDevice && sensor.group == own.group))
            hidden_.insert(sensor.id);
    arrange();
}

void PreviewWall::showAll() {
    hidden_.clear();
    arrange();
}

size_t PreviewWall::hiddenCount() const {
    return std::ranges::count_if(sensors_,
                                 [&](const SensorTiles& sensor) { return hidden_.contains(sensor.id); });
}

void PreviewWall::moveGroup(const std::string& group, std::ptrdiff_t to) {
    std::erase(order_, group);
    order_.insert(order_.begin() + std::clamp<std::ptrdiff_t>(to, 0, std::ssize(order_)), group);
    arrange();
}

void PreviewWall::moveFeatured(int places) {
    if (featured_)
        moveGroup(sensorOf(featured_).group,
                  std::ranges::find(order_, sensorOf(featured_).group) - order_.begin() + places);
}

void PreviewWall::setPoppedOut(PreviewTile* tile, bool poppedOut) {
    tile->setWindowFlag(Qt::Window, poppedOut);
    if (poppedOut)
        tile->resize(848, 560);
    arrange();
}

void PreviewWall::popOutFeatured() {
    if (featured_)
        setPoppedOut(featured_, !featured_->isWindow());
}

void PreviewWall::arrange() {
    const Sensor* selected = workspace_.selectedSensor();
    if (featured_ && hidden_.contains(sensorOf(featured_).id))
        featured_ = nullptr;
    for (const SensorTiles& sensor : sensors_)
        if (const bool isSelected = selected && selected->id == sensor.id;
            !hidden_.contains(sensor.id) &&
            (!featured_ || (isSelected && std::ranges::count(sensor.tiles, featured_) == 0)))
            featured_ = sensor.tiles.front();

    TileGroups rest = groups();
    TileGroups large;
    const auto own = std::ranges::find_if(
        rest, [&](const auto& group) { return std::ranges::count(group, featured_) > 0; });
    if (own != rest.end() && layout_ == Layout::Single) {
        rest = {{featured_}};
    } else if (own != rest.end() && layout_ == Layout::Featured && rest.size() > 1) {
        large = {*own};
        rest.erase(own);
        // Any other device shows only its first stream.
        for (auto& group : rest)
            std::erase_if(group, [&, first = &sensorOf(group.front())](const PreviewTile* tile) {
                return &sensorOf(tile) != first;
            });
    }
    for (const SensorTiles& sensor : sensors_)
        for (PreviewTile* tile : sensor.tiles) {
            const auto holdsTile = [&](const auto& group) { return std::ranges::count(group, tile) > 0; };
            tile->setSelected(tile == featured_);
            tile->setVisible((tile->isWindow() && !hidden_.contains(sensor.id)) ||
                             std::ranges::any_of(large, holdsTile) || std::ranges::any_of(rest, holdsTile));
        }
    QRect area = rect().adjusted(tileGap, tileGap, -tileGap, -tileGap);
    if (!large.empty()) {
        const auto ownCount = static_cast<int>(large.front().size());
        const auto otherCount = static_cast<int>(tileCountOf(rest));
        const int wanted =
            static_cast<int>((area.height() - featured_->captionHeight()) * usualTileAspect) * ownCount;
        const int width = std::max((area.width() + tileGap) * ownCount / (ownCount + otherCount) - tileGap,
                                   std::min(area.width() * 11 / 20, wanted));
        arrangeInGrid(large, {area.topLeft(), QSize(width, area.height())});
        area.setLeft(area.left() + width + tileGap);
    }
    if (!rest.empty())
        arrangeInGrid(rest, area);
    Q_EMIT arranged();
}

} // namespace rigsight
