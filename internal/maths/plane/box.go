package plane

// Box is an upright rectangle.
type Box struct{ Min, Max Vec }

// NewBox returns the box with x in [left, right] and y in [bottom, top].
func NewBox(left, right, bottom, top float64) Box {
	return Box{Vec{left, bottom}, Vec{right, top}}
}

// Around returns the box of the given width and height about a centre.
func Around(centre, size Vec) Box {
	return Box{centre.Sub(size.Times(0.5)), centre.Add(size.Times(0.5))}
}

// Size returns the width and height.
func (b Box) Size() Vec { return b.Max.Sub(b.Min) }

// Span returns the longer side.
func (b Box) Span() float64 { return max(b.Size().X, b.Size().Y) }

// Centre returns the middle of the box.
func (b Box) Centre() Vec { return b.At(0.5, 0.5) }

// At returns the point the given fractions of the way across and up.
func (b Box) At(across, up float64) Vec {
	return Vec{b.Min.X + across*b.Size().X, b.Min.Y + up*b.Size().Y}
}

// Contains reports whether p is inside the box or on its edge.
func (b Box) Contains(p Vec) bool {
	return b.Min.X <= p.X && p.X <= b.Max.X && b.Min.Y <= p.Y && p.Y <= b.Max.Y
}

// Grow scales the box about its centre.
func (b Box) Grow(factor float64) Box { return Around(b.Centre(), b.Size().Times(factor)) }

// Include returns the smallest box that holds both b and p.
func (b Box) Include(p Vec) Box {
	return NewBox(min(b.Min.X, p.X), max(b.Max.X, p.X), min(b.Min.Y, p.Y), max(b.Max.Y, p.Y))
}

// Fit widens or heightens the box to the given width-to-height ratio, so that axes keep equal scale.
func (b Box) Fit(aspect float64) Box {
	size := b.Size()
	return Around(b.Centre(), Vec{max(size.X, size.Y*aspect), max(size.Y, size.X/aspect)})
}

// Edges returns left, right, bottom and top: the order that links and JSON answers use.
func (b Box) Edges() [4]float64 { return [4]float64{b.Min.X, b.Max.X, b.Min.Y, b.Max.Y} }
