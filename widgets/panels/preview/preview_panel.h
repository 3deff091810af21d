#pragma once

#include <QWidget>

class QToolBar;

namespace rigsight {

class ImageView;
class PreviewWall;
class Workspace;

/// The previews, with the tools for the featured one.
class PreviewPanel : public QWidget {
public:
    explicit PreviewPanel(Workspace& workspace);

private:
    void addLayouts(QToolBar& bar);
    void addOverlays(QToolBar& bar);
    void addPalettes(QToolBar& bar);
    void addImageTools(QToolBar& bar);
    /// An action that is on offer while an image is featured, and is checked as `isOn` says.
    void bind(QAction* action, const std::function<bool(const ImageView&)>& isOn = {});
    /// Null unless the featured tile has an image.
    ImageView* view() const;
    void saveImage();

    Workspace& workspace_;
    PreviewWall* wall_;
};

} // namespace rigsight
