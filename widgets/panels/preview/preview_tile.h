#pragma once

#include <QWidget>

#include <memory>

namespace rigsight {

class ImageView;
struct Preview;
struct PreviewPane;

/// One image, plot or message of one sensor, under a caption.
class PreviewTile : public QWidget {
    Q_OBJECT
public:
    explicit PreviewTile(QWidget* parent);

    void setTitle(const QString& title);
    /// That pane of the preview; with none, its series or why it is empty.
    void display(const std::shared_ptr<const Preview>& preview, size_t pane);
    void setMessage(const QString& message);
    void setSelected(bool selected);

    /// Null unless it shows an image.
    const PreviewPane* pane() const;
    ImageView& view() const { return *view_; }
    const QString& message() const { return message_; }
    /// The height of everything but the image.
    int captionHeight() const { return fontMetrics().height() + 8; }

Q_SIGNALS:
    void clicked();
    void doubleClicked();

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void paintCaption(QPainter& painter) const;

    ImageView* view_;
    std::shared_ptr<const Preview> preview_;
    QString title_;
    QString message_ = "Rendering…";
    QStringList details_; ///< The last matters least.
    bool selected_ = false;
};

} // namespace rigsight
