#pragma once

// Lays out the live previews of all sensors as tiles.

#include "widgets/common/controls.h"
#include "widgets/panels/preview/preview_tile.h"
#include "widgets/session/workspace.h"

namespace rigsight {

class PreviewWall : public QWidget {
    Q_OBJECT
public:
    enum class Layout { Featured, Tiles, Single };

    explicit PreviewWall(Workspace& workspace);

    Layout arrangement() const { return layout_; }
    void setArrangement(Layout layout);
    /// Returns the tile last clicked, or the selected sensor's tile. Null if there are no tiles.
    PreviewTile* featured() const { return featured_; }

    QSize sizeHint() const override { return {800, 420}; }
    QSize minimumSizeHint() const override { return {320, 140}; }

Q_SIGNALS:
    /// The layout, the featured tile or its content may have changed.
    void arranged();

protected:
    void resizeEvent(QResizeEvent*) override { arrange(); }

private:
    struct SensorTiles {
        std::string id;
        QString name;
        std::vector<PreviewTile*> tiles;
    };

    void listSensors(bool anotherFile);
    void addTile(SensorTiles& sensor);
    void removeTilesBeyond(SensorTiles& sensor, size_t count);
    void display(const Preview& preview);
    void showReadout(const QString& text);
    void arrange();

    Workspace& workspace_;
    std::vector<SensorTiles> sensors_;
    QLabel* placeholder_ = wrappedLabel("", "muted");
    QLabel* readout_ = withName("readout", plainLabel("", "readout"));
    PreviewTile* featured_ = nullptr;
    Layout layout_ = Layout::Featured;
    Layout beforeSingle_ = Layout::Featured;
};

} // namespace rigsight
