version: 1
model: post.urdf
world: yard.sdf
