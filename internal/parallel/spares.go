package parallel

import "sync"

// Spares lets the blocks of one loop share buffers, so that there are only as many
// as run at once. Unlike a [sync.Pool], it costs nothing to set up.
type Spares[T any] struct {
	New func() T

	mutex sync.Mutex
	idle  []T
}

// Get returns a buffer that was put back, or else a new one.
func (s *Spares[T]) Get() T {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	last := len(s.idle) - 1
	if last < 0 {
		return s.New()
	}
	buffer := s.idle[last]
	s.idle = s.idle[:last]
	return buffer
}

// Put gives a buffer back.
func (s *Spares[T]) Put(buffer T) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.idle = append(s.idle, buffer)
}
