#pragma once

#include <QWidget>

class QLabel;

namespace rigsight {

struct Preview;
class PreviewTile;
class Workspace;

/// The live pictures of all sensors. The selected sensor's is large; a double click gives it the whole panel.
class PreviewPanel : public QWidget {
public:
    explicit PreviewPanel(Workspace& workspace);

    QSize sizeHint() const override { return {800, 420}; }
    QSize minimumSizeHint() const override { return {320, 160}; }

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    struct SensorTiles {
        std::string id;
        QString name;
        std::vector<PreviewTile*> tiles;
    };

    void listSensors(bool newFile);
    void addTile(SensorTiles& sensor);
    void display(const Preview& preview);
    void arrange();

    Workspace& workspace_;
    std::vector<SensorTiles> sensors_;
    QLabel* placeholder_;
    PreviewTile* featured_ = nullptr;
    bool enlarged_ = false;
};

} // namespace rigsight
