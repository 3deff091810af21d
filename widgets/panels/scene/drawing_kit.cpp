#include "widgets/panels/scene/drawing_kit.h"

#include "core/render/assets/texture.h"
#include "widgets/common/open_gl.h"

#include <QPainter>
#include <QUrl>
#include <Qt3DCore/QAttribute>
#include <Qt3DCore/QBuffer>
#include <Qt3DCore/QGeometry>
#include <Qt3DRender/QBlendEquationArguments>
#include <Qt3DRender/QEffect>
#include <Qt3DRender/QFilterKey>
#include <Qt3DRender/QGeometryRenderer>
#include <Qt3DRender/QGraphicsApiFilter>
#include <Qt3DRender/QNoDepthMask>
#include <Qt3DRender/QPaintedTextureImage>
#include <Qt3DRender/QPointSize>
#include <Qt3DRender/QRenderPass>
#include <Qt3DRender/QShaderProgram>
#include <Qt3DRender/QTechnique>
#include <Qt3DRender/QTexture>

namespace rigsight {
namespace {

using Qt3DCore::QAttribute;

template <typename Item>
QAttribute* addAttribute(Qt3DCore::QGeometry* geometry, const std::vector<Item>& items) {
    auto* buffer = new Qt3DCore::QBuffer(geometry);
    buffer->setData(
        {reinterpret_cast<const char*>(items.data()), static_cast<qsizetype>(items.size() * sizeof(Item))});
    auto* attribute = new QAttribute(geometry);
    attribute->setBuffer(buffer);
    geometry->addAttribute(attribute);
    return attribute;
}

/// A mesh that lacks the attribute gets zeros.
template <typename Vector>
void addVertexAttribute(Qt3DCore::QGeometry* geometry, const QString& name, const std::vector<Vector>& values,
                        size_t count) {
    QAttribute* attribute =
        addAttribute(geometry, values.empty() ? std::vector<Vector>(count, Vector::Zero()) : values);
    attribute->setName(name);
    attribute->setVertexBaseType(QAttribute::Float);
    attribute->setVertexSize(Vector::SizeAtCompileTime);
    attribute->setCount(static_cast<uint>(count));
}

class PaintedImage : public Qt3DRender::QPaintedTextureImage {
public:
    explicit PaintedImage(QImage image) : image_(std::move(image)) {
        setSize(image_.size());
        update(); // setSize paints only on a change of size, and Qt3D crashes on an unpainted image
    }

protected:
    void paint(QPainter* painter) override {
        painter->setCompositionMode(QPainter::CompositionMode_Source);
        painter->drawImage(0, 0, image_);
    }

private:
    QImage image_;
};

} // namespace

QMatrix4x4 matrixOf(const Affine& transform) {
    const Eigen::Matrix<float, 4, 4, Eigen::RowMajor> rows = transform.matrix().cast<float>();
    return QMatrix4x4(rows.data());
}

Qt3DRender::QGeometryRenderer* newTriangles(const TriangleMesh& mesh, Qt3DCore::QNode* parent) {
    auto* renderer = new Qt3DRender::QGeometryRenderer(parent);
    auto* geometry = new Qt3DCore::QGeometry(renderer);
    const size_t count = mesh.positions.size();
    addVertexAttribute(geometry, QAttribute::defaultPositionAttributeName(), mesh.positions, count);
    addVertexAttribute(geometry, QAttribute::defaultNormalAttributeName(), mesh.normals, count);
    addVertexAttribute(geometry, QAttribute::defaultTextureCoordinateAttributeName(), mesh.uvs, count);
    addVertexAttribute(geometry, QAttribute::defaultColorAttributeName(), mesh.colours, count);
    if (!mesh.triangles.empty()) {
        QAttribute* indices = addAttribute(geometry, mesh.triangles);
        indices->setAttributeType(QAttribute::IndexAttribute);
        indices->setVertexBaseType(QAttribute::UnsignedInt);
        indices->setCount(static_cast<uint>(mesh.triangles.size() * 3));
    }
    renderer->setGeometry(geometry);
    return renderer;
}

Qt3DRender::QGeometryRenderer* newPoints(const std::vector<Vec3f>& points, Qt3DCore::QNode* parent) {
    auto* renderer = new Qt3DRender::QGeometryRenderer(parent);
    auto* geometry = new Qt3DCore::QGeometry(renderer);
    addVertexAttribute(geometry, QAttribute::defaultPositionAttributeName(), points, points.size());
    renderer->setPrimitiveType(Qt3DRender::QGeometryRenderer::Points);
    renderer->setGeometry(geometry);
    return renderer;
}

Qt3DRender::QGeometryRenderer* newSketchTriangles(Qt3DCore::QNode* parent) {
    auto* renderer = new Qt3DRender::QGeometryRenderer(parent);
    auto* geometry = new Qt3DCore::QGeometry(renderer);
    auto* buffer = new Qt3DCore::QBuffer(geometry);
    uint offset = 0;
    for (const auto& [name, floats] :
         {std::pair{"vertexPosition", 3U}, {"otherEnd", 3U}, {"colour", 4U}, {"style", 3U}}) {
        geometry->addAttribute(
            new QAttribute(buffer, name, QAttribute::Float, floats, 0, offset, sizeof(Sketch::Vertex)));
        offset += floats * sizeof(float);
    }
    renderer->setGeometry(geometry);
    return renderer;
}

void fillWithSketch(Qt3DRender::QGeometryRenderer& renderer, std::span<const Sketch::Vertex> vertices) {
    const QList<QAttribute*> attributes = renderer.geometry()->attributes();
    attributes.front()->buffer()->setData(
        {reinterpret_cast<const char*>(vertices.data()), static_cast<qsizetype>(vertices.size_bytes())});
    for (QAttribute* attribute : attributes)
        attribute->setCount(static_cast<uint>(vertices.size()));
    renderer.setVertexCount(static_cast<int>(vertices.size()));
    renderer.setEnabled(!vertices.empty());
}

Qt3DRender::QAbstractTexture* newTexture(const Texture& texture, int largestSide, Qt3DCore::QNode* parent) {
    const Image<Texture::Texel>& level = texture.levelWithin(largestSide);
    const QImage image(reinterpret_cast<const uchar*>(level.data()), level.width(), level.height(),
                       QImage::Format_RGBA8888);
    auto* result = new Qt3DRender::QTexture2D(parent);
    result->setGenerateMipMaps(true);
    result->setMinificationFilter(openGlSupport() == OpenGl::Software
                                      ? Qt3DRender::QAbstractTexture::LinearMipMapNearest
                                      : Qt3DRender::QAbstractTexture::LinearMipMapLinear);
    result->setMagnificationFilter(Qt3DRender::QAbstractTexture::Linear);
    result->setWrapMode(Qt3DRender::QTextureWrapMode(Qt3DRender::QTextureWrapMode::Repeat));
    result->addTextureImage(new PaintedImage(image.copy()));
    return result;
}

Qt3DRender::QEffect* newEffect(const QString& name, Layer layer, Qt3DCore::QNode* parent) {
    using namespace Qt3DRender;
    auto* program = new QShaderProgram;
    program->setVertexShaderCode(QShaderProgram::loadSource(QUrl("qrc:/shaders/" + name + ".vert")));
    program->setFragmentShaderCode(QShaderProgram::loadSource(QUrl("qrc:/shaders/" + name + ".frag")));
    auto* pass = new QRenderPass;
    pass->setShaderProgram(program);
    if (name == "points") {
        auto* size = new QPointSize;
        size->setSizeMode(QPointSize::Fixed);
        size->setValue(2);
        pass->addRenderState(size);
    }
    if (layer != Layer::Solid) {
        auto* blend = new QBlendEquationArguments;
        blend->setSourceRgb(QBlendEquationArguments::SourceAlpha);
        blend->setDestinationRgb(QBlendEquationArguments::OneMinusSourceAlpha);
        blend->setSourceAlpha(QBlendEquationArguments::Zero);
        blend->setDestinationAlpha(QBlendEquationArguments::One);
        pass->addRenderState(blend);
        pass->addRenderState(new QNoDepthMask);
    }
    auto* key = new QFilterKey;
    key->setName("layer");
    key->setValue(static_cast<int>(layer));
    auto* technique = new QTechnique;
    technique->graphicsApiFilter()->setApi(QGraphicsApiFilter::OpenGL);
    technique->graphicsApiFilter()->setProfile(QGraphicsApiFilter::CoreProfile);
    technique->graphicsApiFilter()->setMajorVersion(3);
    technique->graphicsApiFilter()->setMinorVersion(2);
    technique->addFilterKey(key);
    technique->addRenderPass(pass);
    auto* effect = new QEffect(parent);
    effect->addTechnique(technique);
    return effect;
}

} // namespace rigsight
